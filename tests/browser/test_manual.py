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
            tab.is_asked(path.partition("ask=")[2])
        expect(tab("#notices")).to_be_empty()
