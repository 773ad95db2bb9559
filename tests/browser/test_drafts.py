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
@pytest.mark.slow
def test_it_runs_on_after_the_server_has_stopped(visit):
    with Server() as server:
        tab = visit("/write", on=server)
        expect(tab("#run-status")).to_contain_text("Ready", timeout=60_000)
    tab.type("while True: pass")
    tab("#run").click()
    tab.click("Stop")
    assert tab.run(GOOD) == "correct"


@pytest.mark.parametrize(
    ("stored", "said"),
    [
        ('{"version": 1, "text": "# cut sho', "damaged"),
        ('{"version": 2, "text": "# new", "earlier": [], "done": []}', "newer Queenstep"),
    ],
    ids=["damaged", "newer"],
)
def test_a_record_that_cannot_be_read_is_set_aside(visit, stored, said):
    tab = visit("/bugs", before=without_python)
    for name, path in (("progress", "/lessons/copy"), ("draft.python.any", "/write")):
        tab.page.evaluate(
            "([name, text]) => { localStorage[`queenstep.${name}`] = text }",
            [name, stored + " " * len(name)],
        )
        expect(tab.open(path)("#notices")).to_contain_text(said)
    tab = Writer(tab.page, tab.server)
    tab.type("# typed over it")
    tab.menu("file")
    with tab.page.expect_download() as download:
        tab.click("Save all my work to a file")
    work = json.loads(download.value.path().read_text("utf-8"))
    assert [text.strip() for text in work["aside"].values()] == [stored] * 2
    assert work["drafts"]["python.any"]["text"] == "# typed over it"


def test_a_paste_over_the_code_can_be_taken_back_in_any_tab(visit):
    first = visit("/write", before=without_python)
    first.type("# an hour of work")
    Writer(first.page.context.new_page(), first.server).open("/write").type("# pasted")
    expect(first("#editor")).to_contain_text("# pasted")
    first.from_menu("Bring back earlier code")
    assert first.code == "# an hour of work"


def test_a_link_that_is_cut_short_loads_nothing_and_an_old_one_still_opens(visit):
    tab = visit("/write", before=without_python, permissions=["clipboard-read"])
    tab.type("a = 1\nb = 2\n")
    tab.menu("share")
    tab.click("Copy a link to this code")
    link = tab.page.evaluate("navigator.clipboard.readText()")
    tab.type("# mine")
    for cut in (link[:-8], link.partition("#")[0]):
        expect(tab.open(cut)("#notices")).to_contain_text("cut short")
        assert tab.code == "# mine"
    assert tab.open("/write#" + link.partition("#")[2]).code == "a = 1\nb = 2\n"


def test_safari_is_promised_no_more_than_it_keeps(visit):
    safari = "Mozilla/5.0 (Macintosh) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/18.3 Safari/605.1.15"
    expect(visit("/write", before=without_python)("#fleeting")).to_be_hidden()
    tab = visit("/write", before=without_python, user_agent=safari)
    expect(tab("#kept")).to_be_hidden()
    for path in ("/write", "/learn"):
        expect(tab.open(path)("#fleeting")).to_contain_text("seven days")
        with tab.page.expect_download():
            tab.click("Save it to a file")
