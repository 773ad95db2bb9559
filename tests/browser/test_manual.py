"""The lecture and the lab in docs/teaching.md, link by link."""

import re

from playwright.sync_api import expect

from tests.support.reference import ROOT

LINKS = re.findall(
    r"\[([^\]]+)\]\(http://127\.0\.0\.1:8008(/[^)]*)\)",
    (ROOT / "docs/teaching.md").read_text("utf-8"),
)


def test_each_link_opens_the_step_that_it_names(visit):
    assert len(LINKS) > 15
    tab = visit("/")
    for text, path in LINKS:
        tab.open(path)
        if "step=" in path:
            tab.says(re.split(",| of ", text)[0] + ".")
        if "ask=" in path:
            tab.is_asked(re.search("ask=([^&]+)", path)[1])
        expect(tab("#notices")).to_be_empty()


def test_a_link_chooses_panes_and_labels_for_its_own_page_alone(visit):
    tab = visit("/?algorithm=diagonals&n=4&step=11&labels=sum&panes=code+tabs")
    tab.press("f", "ArrowRight")
    expect(tab.page).to_have_url(re.compile(r"step=12&panes=code\+tabs&labels=sum$"))
    expect(tab("#tables .flags").last).to_be_in_viewport(ratio=1)
    expect(tab.square(3, 3)).to_have_text("6")
    tab.open("/?n=4&step=4")
    expect(tab("body")).to_have_attribute("data-panes", "code stack")
    expect(tab.square(3, 3)).to_have_text("0")
    expect(tab.open("/?panes=code,stak")("#notices")).to_contain_text("panes=code,stak")
