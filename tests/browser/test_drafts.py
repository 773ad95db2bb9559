"""Work is never lost: drafts, links, files, and storage that fails."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.page import Writer
from tests.support.programs import GOOD
from tests.support.running import Server

pytestmark = pytest.mark.also_on_site


def without_python(page):
    """These tests run nothing, so the download is left waiting."""
    page.context.route("**/pyodide*", lambda route: None)


def choose_file(tab, item, name, content):
    tab.menu("file")
    with tab.page.expect_file_chooser() as chooser:
        tab.click(item)
    chooser.value.set_files({"name": name, "mimeType": "text/plain", "buffer": content})


def test_each_problem_and_language_has_a_draft_that_lasts(visit):
    tab = visit("/write?problem=hanoi", before=without_python)
    tab.type("# 汉诺塔")
    tab.choose("hanoi", "javascript")
    assert tab.code.startswith("function hanoi")
    tab.type("// mine")
    second = Writer(tab.page.context.new_page(), tab.server).open("/write?problem=hanoi")
    second.type("// from the second tab")
    expect(tab("#editor")).to_contain_text("// from the second tab")
    assert tab.open("/write?problem=hanoi&language=python").code == "# 汉诺塔"
    assert tab("#verdict").get_attribute("data-verdict") is None
    stored = tab.page.evaluate("localStorage['queenstep.draft.python.hanoi']")
    assert json.loads(stored) == {"version": 1, "text": "# 汉诺塔", "earlier": []}


def test_a_starter_or_a_link_can_be_undone_even_after_a_reload(visit):
    theirs = visit("/write?problem=maze", before=without_python, permissions=["clipboard-read"])
    theirs.type("print('皇后 👑')")
    theirs.menu("share")
    theirs.click("Copy a link to this code")
    link = theirs.page.evaluate("navigator.clipboard.readText()")
    tab = visit("/write?problem=maze", before=without_python)
    tab.type("# mine")
    tab.from_menu("Start again from the starter")
    tab.click("Undo")
    assert tab.code == "# mine"
    assert tab.open(link).code == "print('皇后 👑')"
    tab.page.reload()
    tab.from_menu("Bring back earlier code")
    assert tab.code == "# mine"
    tab.open(link[:-5] + "!")
    expect(tab("#notices")).to_contain_text("damaged")
    assert tab.code == "# mine"


def test_a_file_opens_in_its_language_or_is_refused_with_the_cause(visit):
    tab = visit("/write", before=without_python)
    choose_file(tab, "Open a file…", "a.js", "\ufefff()\r\n// 后\r\n".encode())
    expect(tab("#code-language")).to_have_value("javascript")
    assert tab.code == "f()\n// 后\n"
    choose_file(tab, "Open a file…", "b.py", "# 皇后".encode("gbk"))
    expect(tab("#notices")).to_contain_text("b.py is not text in UTF-8")
    tab.page.evaluate("""() => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File(["dropped = 1"], "c.py"));
      const drop = new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true });
      document.querySelector(".cm-content").dispatchEvent(drop);
    }""")
    expect(tab("#loaded")).to_contain_text("c.py")
    assert tab.code == "dropped = 1"


def test_all_work_moves_to_another_address_in_one_file(visit):
    old = visit("/write?problem=sudoku", before=without_python)
    old.type("# at school")
    old.page.evaluate("""localStorage["queenstep.progress"] = '{"version":1,"done":["/try"]}'""")
    old.menu("file")
    with old.page.expect_download() as download:
        old.click("Save all my work to a file")
    new = visit("/write?problem=sudoku", before=without_python)
    new.type("# at home")
    choose_file(new, "Read saved work…", "other.json", b"[1]")
    expect(new("#notices")).to_contain_text("Nothing has changed")
    choose_file(new, "Read saved work…", "work.json", download.value.path().read_bytes())
    expect(new("#editor")).to_contain_text("# at school")
    new.from_menu("Bring back earlier code")
    assert new.code == "# at home"
    expect(new.open("/learn")("a[data-done]")).to_have_count(1)


def test_full_storage_is_announced_and_the_page_still_keeps_the_code(visit):
    tab = visit("/write", before=without_python)
    tab.page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full') } }")
    tab.type("# precious")
    expect(tab("#unsaved")).to_be_visible()
    tab.choose("maze")
    tab.choose("")
    assert tab.code == "# precious"


@pytest.mark.needs_server
def test_it_runs_on_after_the_server_has_stopped(visit):
    with Server() as server:
        tab = visit("/write", on=server)
        expect(tab("#run-status")).to_contain_text("Ready", timeout=60_000)
    tab.type("while True: pass")
    tab("#run").click()
    tab.click("Stop")
    assert tab.run(GOOD) == "correct"
