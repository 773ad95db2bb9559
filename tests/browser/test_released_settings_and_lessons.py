"""What people stored, wrote and linked to with the first release."""

import json
import shutil

import pytest
from playwright.sync_api import expect

from tests.support.reference import ROOT
from tests.support.running import Server

CHOSEN = {"theme": "dark", "speed": "16", "stride": "changes", "labels": "sum"}
SETTINGS = CHOSEN | {"language": "zh", "pause-at-solutions": "true", "pane.order": "false"}
LINKS = {
    "/?algorithm=diagonals&n=4&step=11&labels=sum&panes=code+tabs": '#board[data-step="11"]',
    "/?n=4&step=15&ask=own-col": "[data-asking=own-col]",
    "/?n=4&step=60&ask=after-solution&panes=tabs": "[data-asking=after-solution]",
    "/?n=5&predict=1": "#toggle-predict[aria-pressed=true]",
    "/compare?n=8#why": "#why",
    "/lessons": "a[href$='/lessons/puzzle']",
    "/lessons/dead-end?page=5": '#board[data-step="31"]',
    "/try?n=8&queens=0.1-1.3": '[data-row="1"][data-col="3"][data-queen]',
    "/bugs/4": "#bug",
    "/print?kind=worksheet&n=4&from=10&to=30&key=0": "table",
}


def test_its_settings_hold(visit):
    stored = json.dumps({f"queenstep.{name}": value for name, value in SETTINGS.items()})
    storing = f"Object.assign(localStorage, {stored})"
    tab = visit("/?step=5", before=lambda page: page.add_init_script(storing))
    for name, value in CHOSEN.items():
        expect(tab(f"#{name}")).to_have_value(value)
    expect(tab("#pause-at-solutions")).to_be_checked()
    expect(tab("body")).to_have_attribute("data-panes", "code stack tabs")
    expect(tab.button("播放")).to_be_visible()


@pytest.mark.slow(but=["diagonals", "predict"])
@pytest.mark.parametrize("link", LINKS)
def test_its_links_lead_where_they_did(visit, link):
    tab = visit(link)
    expect(tab(LINKS[link]).first).to_be_visible()
    expect(tab("#notices")).to_be_empty()


def test_its_lesson_file_opens_whole(visit, tmp_path):
    shutil.copy(ROOT / "tests/reference/lesson-format-1.toml", tmp_path / "old.toml")
    with Server("--lessons", tmp_path) as server:
        tab = visit("/lessons/old?page=3", on=server)
        tab.answer("square", [[1, 2]])
        tab.click("Check")
        expect(tab(".question .verdict")).to_have_attribute("data-outcome", "right")
        for step in (11, 5, 24038):
            tab("#next-page").click()
            tab.reaches(step)
        tab.agrees_with_solver("diagonals", 8)
        tab.page.close()
