"""What has to be seen is on the screen, whole."""

import pytest
from playwright.sync_api import expect

LAPTOPS = [{"width": 1366, "height": 768}, {"width": 1280, "height": 720}]
PHONE = {"width": 390, "height": 844}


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


def test_a_first_visit_holds_the_panes_controls_back_until_its_first_step(visit):
    tab = visit()
    expect(tab(".helpers")).to_have_css("opacity", "0")
    tab.click("Step")
    tab.click("Restart")
    tab.reaches(0)
    expect(tab(".helpers")).to_have_css("opacity", "1")
