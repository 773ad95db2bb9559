"""What has to be seen is on the screen, whole."""

import pytest
from playwright.sync_api import expect

LAPTOPS = [{"width": 1366, "height": 768}, {"width": 1280, "height": 720}]
PHONE = {"width": 390, "height": 844}
PROJECTING = "sessionStorage.setItem('queenstep.projector', true)"


def clipped(tab, selector):
    overflowing = """all => all.filter((one) => one.scrollHeight > one.clientHeight + 1
        || one.scrollWidth > one.clientWidth + 1).map((one) => one.cloneNode().outerHTML)"""
    assert tab(selector).count()
    return tab(selector).evaluate_all(overflowing)


@pytest.mark.parametrize("size", LAPTOPS)
@pytest.mark.parametrize(
    "query",
    [
        "n=16&step=9000",
        "n=16&step=9000&lang=zh",
        "n=16&step=9000&algorithm=array&lang=zh",
        "n=4&step=17",
    ],
)
def test_the_page_fits_a_laptop_without_scrolling(visit, size, query):
    tab = visit(f"/?{query}", viewport=size)
    assert clipped(tab, "html, .panes, #code, #stack, #sentence, .waiting .vars") == []


@pytest.mark.parametrize(
    "query", ["step=1428", "n=16&step=9003", "n=4&step=15&ask=own-col&lang=zh"]
)
def test_the_projector_shows_all_the_code_and_every_call(visit, query):
    tab = visit(f"/?{query}")
    tab.press("f")
    expect(tab("html")).to_have_attribute("data-projector", "")
    assert clipped(tab, ".panes, #code, #stack, .waiting .vars") == []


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


def test_a_first_visit_holds_the_panes_controls_back_until_its_first_step(visit):
    tab = visit()
    expect(tab(".helpers")).to_have_css("opacity", "0")
    tab.click("Step")
    tab.click("Restart")
    tab.reaches(0)
    expect(tab(".helpers")).to_have_css("opacity", "1")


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
