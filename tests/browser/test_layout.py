"""What has to be seen is on the screen, whole."""

import pytest
from playwright.sync_api import expect

SCREENS = [(1024, 768), (1280, 720), (1280, 800), (1366, 768), (1920, 1080)]
PHONE = {"width": 390, "height": 844}
PROJECTING = "sessionStorage.setItem('queenstep.projector', true)"
WHOLE = "html, .panes, .stage, #code, #code code, #stack, .frame, .waiting .vars, .pane .heading"
# The smallest type on the screen among the texts in these elements, in pixels.
SMALLEST_TYPE = """(roots) => Math.min(...roots
  .flatMap((root) => [root, ...root.querySelectorAll("*")])
  .filter((one) => one.getClientRects().length)
  .filter((one) => [...one.childNodes].some((node) => node.data?.trim()))
  .filter((one) => !one.closest(".unseen, .fold, .star"))
  .map((one) => parseFloat(getComputedStyle(one).fontSize) * (one.getScreenCTM?.().a ?? 1)))"""


def screen(width, height):
    return {"width": width, "height": height}


def clipped(tab, selector):
    overflowing = """all => all.filter((one) => one.scrollHeight > one.clientHeight + 1
        || one.scrollWidth > one.clientWidth + 1).map((one) => one.cloneNode().outerHTML)"""
    assert tab(selector).count()
    return tab(selector).evaluate_all(overflowing)


def wrapped_lines(tab):
    heights = tab("#code code").evaluate_all("all => all.map((one) => one.offsetHeight)")
    return [line for line, height in enumerate(heights, 1) if height > 1.5 * min(heights)]


def projected(visit, path):
    return visit(path, viewport=screen(1280, 720), before=lambda p: p.add_init_script(PROJECTING))


@pytest.mark.parametrize(
    "query",
    [
        "step=0",
        "step=1428",
        "n=11&step=9000&lang=zh",
        "n=16&step=9000",
        "n=16&step=9000&algorithm=array&lang=zh",
        "n=12&step=900&algorithm=diagonals",
    ],
)
@pytest.mark.slow(but=["step=1428"])
def test_nothing_is_cut_on_any_laptop(visit, query):
    tab = visit(f"/?{query}")
    for size in SCREENS:
        tab.page.set_viewport_size(screen(*size))
        tab.settles()
        assert (size, clipped(tab, WHOLE), wrapped_lines(tab)) == (size, [], [])


@pytest.mark.parametrize("view", ["1024x768", "1280x720", "projector"])
@pytest.mark.parametrize("algorithm", ["marking", "array", "diagonals"])
@pytest.mark.slow
def test_the_longest_sentences_have_room_for_a_note(visit, algorithm, view):
    path = f"/?algorithm={algorithm}&step=30"
    if view == "projector":
        tab = projected(visit, path)
    else:
        tab = visit(path, viewport=screen(*map(int, view.split("x"))))
    for step in range(31, 46):
        tab.go_to(step)
        tab.reaches(step)
        tab.press("Shift+S")
        tab.says("There was no solution before")
        assert (step, clipped(tab, ".stage")) == (step, [])


@pytest.mark.parametrize(
    "query",
    [
        "step=1428",
        "step=1429&algorithm=array&lang=zh",
        "n=4&step=15&ask=own-col&lang=zh",
        "n=3&step=18&panes=code+order",
        "n=4&step=60&panes=tabs",
        "step=1428&panes=code+tabs",
        "algorithm=diagonals&n=4&step=11&labels=sum&panes=code+tabs",
    ],
)
def test_what_the_projector_teaches_from_is_18_pixels_and_whole(visit, query):
    tab = projected(visit, f"/?{query}")
    tab.settles()
    taught = "#sentence, #board-frame, #code, #stack, #order, .canvas, #tables, .prompt"
    assert tab(taught).evaluate_all(SMALLEST_TYPE) >= 18
    assert (clipped(tab, WHOLE), wrapped_lines(tab)) == ([], [])


@pytest.mark.slow
def test_the_projector_holds_the_deepest_stack_of_every_size(visit):
    tab = projected(visit, "/")
    for n in range(4, 17):
        tab("#size").select_option(str(n))
        expect(tab("#board [role=row]")).to_have_count(n)
        tab.press("s")
        expect(tab("#stack .frame")).to_have_count(n + 1, timeout=90_000)
        assert (n, clipped(tab, WHOLE)) == (n, [])


@pytest.mark.parametrize("size", SCREENS)
def test_the_order_shows_all_eleven_labels_of_three_queens(visit, size):
    tab = visit("/?n=3&step=18", viewport=screen(*size))
    expect(tab("[data-order]")).to_have_count(11)
    assert clipped(tab, "#order") == []


def test_the_projector_shows_them_too(visit):
    tab = projected(visit, "/?n=3&step=18&panes=code+order")
    expect(tab("[data-order]")).to_have_count(11)
    assert clipped(tab, "#order") == []


def test_the_order_scrolls_back_and_follows_the_next_step(visit):
    tab = visit("/?step=301")
    first = tab("[data-order]").first
    expect(tab("#order [aria-current]")).to_be_in_viewport(ratio=0.9)
    expect(first).not_to_be_in_viewport()
    first.scroll_into_view_if_needed()
    expect(first).to_be_in_viewport()
    tab.press("p")
    expect(tab("#order [aria-current]")).to_be_in_viewport(ratio=0.9)


@pytest.mark.slow(but=["size0"])
@pytest.mark.parametrize("size", SCREENS)
def test_a_large_tree_leaves_the_board_and_the_code_in_view(visit, size):
    tab = visit("/?step=41", viewport=screen(*size))
    small = tab("#tree").bounding_box()
    tab("#tree-full").click()
    assert tab("#tree").bounding_box()["width"] > 2 * small["width"]
    for part in ("#board", "#code", "#tree", "[data-command=step]"):
        expect(tab(part)).to_be_in_viewport(ratio=1)
    assert clipped(tab, "html, .stage, #code") == []
    tab.press("Escape")
    expect(tab("#stack")).to_be_visible()


@pytest.mark.parametrize("size", [(390, 844), (390, 664), (360, 740), (844, 390), (667, 375)])
@pytest.mark.slow(but=["size0"])
def test_a_phone_steps_with_the_board_and_the_code_or_the_stack_in_view(visit, size):
    tab = visit("/", viewport=screen(*size), is_mobile=True, has_touch=True)

    def shows(*parts):
        for name in ("Play", "Step", "Back"):
            expect(tab.button(name)).to_be_in_viewport(ratio=1)
        for part in parts:
            expect(tab(part)).to_be_in_viewport(ratio=1)
            tab(part).click(trial=True)  # which fails where something covers it

    expect(tab("#pictures svg")).to_have_count(4)
    shows("#board", "#start")
    tab.button("Step").tap()
    tab.reaches(1)
    tab.page.evaluate("scrollTo(0, 0)")
    shows("#board", "#code")
    tab.page.evaluate("document.querySelector('[data-pane=stack]').scrollIntoView()")
    shows("#board", "#stack .running")


@pytest.mark.parametrize("query", ["n=4", "problem=hanoi"])
def test_a_phone_keeps_the_link_to_a_copy_off_the_code(visit, query):
    tab = visit(f"/?{query}&step=30", viewport=screen(360, 740))
    code, link = tab("#code").bounding_box(), tab("#edit-copy").bounding_box()
    assert link["y"] >= code["y"] + code["height"]


@pytest.mark.parametrize("path", ["/", "/compare"])
def test_a_phone_shows_a_board_and_play_at_once(visit, path):
    tab = visit(path, viewport=PHONE)
    expect(tab(".squares").first).to_be_in_viewport(ratio=1)
    expect(tab.button("Play")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("path", ["/", "/compare", "/lessons/own-variables"])
def test_the_more_menu_opens_on_a_phones_screen(visit, path):
    tab = visit(path, viewport=PHONE)
    tab.menu("more")
    expect(tab("#more-menu .sheet")).to_be_in_viewport(ratio=0.99)


@pytest.mark.slow
def test_the_projector_shows_the_whole_table_of_growth(visit):
    tab = visit("/compare?n=8#why", before=lambda page: page.add_init_script(PROJECTING))
    expect(tab("#growth tbody")).not_to_contain_text("…", timeout=90_000)
    expect(tab("#growth [aria-current]")).to_be_in_viewport(ratio=1)
    assert clipped(tab, ".growth .scrolls") == []


@pytest.mark.parametrize(
    ("path", "needed"),
    [
        ("/lessons/own-variables", "#stack .running, #stack .waiting, [data-command=step]"),
        ("/?n=4&step=60&ask=after-solution", "#board, [data-choice='3']"),
    ],
)
def test_a_phone_shows_what_the_text_points_at(visit, path, needed):
    tab = visit(path, viewport=PHONE)
    expect(tab(needed).nth(1)).to_be_attached()
    for one in tab(needed).all():
        expect(one).to_be_in_viewport(ratio=1)


def test_a_phone_keeps_the_board_and_the_way_on_in_sight_after_an_answer(visit):
    tab = visit("/?n=4&step=15&ask=own-col", viewport=PHONE)
    tab.answer("choice", 0)
    tab.click("Check")
    expect(tab.button("Done")).to_be_in_viewport(ratio=1)
    expect(tab("#board")).to_be_in_viewport(ratio=1)


def test_the_welcome_shows_the_whole_function_on_a_low_screen(visit):
    tab = visit("/", viewport=screen(1366, 650))
    expect(tab("#welcome")).to_be_visible()
    for size in [(1366, 650), (1280, 610), (1536, 700), (1920, 940)]:
        tab.page.set_viewport_size(screen(*size))
        tab.settles()
        assert (size, clipped(tab, "#code")) == (size, [])
