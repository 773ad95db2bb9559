"""Clicks, keys, fields, breakpoints and notices do what they seem to."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.reference import ROOT

PROJECTING = "sessionStorage.setItem('queenstep.projector', true)"


@pytest.mark.parametrize(
    ("pressed", "lands_on"),
    [("#tree .node.open >> nth=2", 11), ('[data-order="5.2"]', 30), ("#tree g.pruned >> nth=0", 6)],
)
def test_a_click_counts_though_the_page_is_redrawn_before_the_release(visit, pressed, lands_on):
    tab = visit("/?step=41")
    tab(pressed).hover()
    tab.page.mouse.down()
    tab.page.evaluate("document.querySelector('[data-command=end]').click()")
    tab.reaches(26094)
    tab.settles()
    tab.page.mouse.up()
    tab.reaches(lands_on)
    tab.press("ArrowRight")
    tab.reaches(lands_on + 1)


def test_a_square_is_picked_once_though_its_queen_leaves_before_the_release(visit):
    tab = visit("/?step=40")
    tab.square(4, 3).hover()
    tab.page.mouse.down()
    tab.press("Home")
    tab.reaches(0)
    tab.page.mouse.up()
    expect(tab.square(4, 3)).to_have_attribute("data-badge", "breakpoint")


@pytest.mark.parametrize(("line", "step"), [(9, 5), (2, 5), (5, 6), (10, 17)])
@pytest.mark.parametrize("key", ["r", "Space"])
@pytest.mark.slow(but=["Space-2-5", "r-9-5"])
def test_a_breakpoint_lights_its_own_line(visit, line, step, key):
    tab = visit("/?n=4&step=4" if line != 5 else "/?n=4&step=5")
    tab("#speed").select_option("60")
    tab(f'#code [data-line="{line}"]').click()
    tab.press(key)
    tab.says(f"breakpoint, on line {line}")
    assert tab.step == step
    expect(tab("#code [aria-current]")).to_have_attribute("data-line", str(line))


def test_breakpoints_outlive_a_reload_and_follow_their_job_to_another_algorithm(visit):
    tab = visit("/?n=4&step=1")
    tab('#code [data-line="9"]').click()
    tab.square(2, 0).click()
    tab.page.reload()
    chosen = tab("#code [aria-selected=true]")
    expect(chosen).to_contain_text("set_queen(row + 1)")
    tab("#algorithm").select_option("matrix")
    expect(chosen).to_contain_text("dfs(row + 1)")
    expect(tab.square(2, 0)).to_have_attribute("data-badge", "breakpoint")
    chosen.click()
    tab("#algorithm").select_option("marking")
    expect(tab("#code")).to_contain_text("set_queen")
    expect(chosen).to_have_count(0)


def test_compare_takes_a_breakpoint_on_either_side(visit):
    tab = visit("/compare?algorithm=marking&against=matrix&n=4")
    tab('#right [data-line="9"]').click()
    expect(tab("#left [aria-selected=true]")).to_contain_text("release(row)")
    tab.press("r")
    expect(tab("#left .sentence")).to_contain_text("Stopped at a breakpoint")
    expect(tab("#right .code [aria-current]")).to_contain_text("grid[row][col] = 0")


def test_compare_has_a_history_and_counts_one_way(visit):
    tab = visit("/compare?n=5&step=20")
    tab("#size").select_option("1")
    expect(tab("#growth-lead")).to_contain_text("there is 1 way to")
    expect(tab.page).to_have_url(re.compile("n=1&"))
    tab.page.go_back()
    expect(tab("#step-number")).to_have_value("20")
    expect(tab("#size")).to_have_value("5")


def test_the_step_field_needs_no_enter_and_no_field_makes_a_phone_zoom(visit):
    tab = visit("/?step=5", viewport={"width": 390, "height": 844}, is_mobile=True, has_touch=True)
    tab("#step-number").fill("77")
    tab("#step-number").blur()
    tab.reaches(77)
    sizes = tab("input:not([type=checkbox]), select").evaluate_all(
        "all => all.map((one) => parseFloat(getComputedStyle(one).fontSize))"
    )
    assert min(sizes) >= 16


def test_the_solutions_follow_the_player_and_a_page_can_be_typed(visit):
    tab = visit("/?n=11&step=1")
    tab("#solutions-tab").click()
    tab.menu("more")
    tab("#solution-number").fill("1000")
    tab.press("Enter")
    expect(tab(".small[aria-current]")).to_have_text("1,000")
    expect(tab(".small[aria-current]")).to_be_in_viewport(ratio=0.9)
    tab("#solutions-page").fill("7")
    tab.press("Enter")
    expect(tab(".small").first).to_have_text("145")
    tab.press("s")
    expect(tab(".small[aria-current]")).to_have_text("1,001")


def test_the_arrows_step_after_a_list_is_closed_unchanged(visit):
    tab = visit("/?step=5")
    tab("#size").click()
    tab.press("Escape", "ArrowRight")
    tab.reaches(6)
    expect(tab("#size")).to_have_value("8")


@pytest.mark.parametrize("by_keyboard", [False, True])
def test_space_plays_after_going_to_a_solution_by_its_number(visit, by_keyboard):
    tab = visit("/?step=5")
    if by_keyboard:
        tab("#more-menu summary").press("Enter")
    else:
        tab.menu("more")
    tab("#solution-number").fill("2")
    tab.press("Enter")
    tab.says("Solution 2")
    tab.press("Space")
    expect(tab.button("Pause")).to_be_visible()
    expect(tab("#more-menu .sheet")).to_be_hidden()


def test_a_thumbnail_keeps_the_focus(visit):
    tab = visit("/?step=5000")
    tab("#solutions-tab").click()
    second = tab.page.get_by_role("button", name="Solution 2,")
    second.press("Enter")
    tab.says("Solution 2")
    expect(tab(".small")).to_have_count(2)
    expect(second).to_be_focused()


@pytest.mark.parametrize("key", ["Escape", "f"])
def test_one_press_leaves_the_projector_view_after_a_reload(visit, key):
    tab = visit("/?step=5", before=lambda page: page.add_init_script(PROJECTING))
    expect(tab("html")).to_have_attribute("data-projector", "")
    tab.press(key)
    expect(tab("html")).not_to_have_attribute("data-projector", "")


@pytest.mark.parametrize("size", [(1366, 768), (390, 844)])
def test_a_notice_covers_no_button_and_goes_when_the_user_carries_on(visit, size):
    tab = visit("/lessons/dead-end?page=99", viewport={"width": size[0], "height": size[1]})
    notice = tab(".notice").bounding_box()
    for button in tab("main button:visible").all():
        box = button.bounding_box()
        apart = [
            min(box[at] + box[length], notice[at] + notice[length]) <= max(box[at], notice[at])
            for at, length in (("x", "width"), ("y", "height"))
        ]
        assert any(apart), button.text_content()
    tab.click("Next")
    expect(tab("#notices")).to_be_empty()


def test_a_typed_number_is_not_blamed_on_the_address(visit):
    tab = visit("/?n=4&step=1")
    tab.go_to(500)
    tab.says("There is no step 500: the last one is 144.")
    tab.menu("share")
    tab.click("Slides…")
    tab("#range-first").fill("500")
    tab("#range-last").fill("501")
    tab.click("Open")
    expect(tab("#range .problem")).to_have_text("There is no step 500: the last one is 144.")


def test_a_browser_that_is_too_old_is_told_so(visit):
    def without_colour_mixing(route):
        route.fulfill(
            body=route.fetch().text().replace("color-mix(", "x("), content_type="text/css"
        )

    expect(visit("/")("#too-old")).to_be_hidden()
    tab = visit("/", before=lambda page: page.route("**/app.css", without_colour_mixing))
    expect(tab("#too-old")).to_be_in_viewport()


@pytest.mark.parametrize(
    "too_new",
    [
        r":has\(",
        r"new CSSStyleSheet|adoptedStyleSheets",
        r"\.aria[A-Z]",
        r"(?m)^\s*&[ :.\[]",  # nested rules
        r'content: .* / ""',
        r"(?<!-webkit-user-select: none;\n)(?m:^) +user-select",
        r"(?<!-webkit-print-color-adjust: exact;\n)(?m:^) +print-color-adjust",
    ],
)
def test_the_pages_use_nothing_that_the_oldest_browsers_lack(too_new):
    files = [*ROOT.glob("static/css/**/*.css"), *ROOT.glob("static/js/**/*.js")]
    assert [file.name for file in files if re.search(too_new, file.read_text("utf-8"))] == []
