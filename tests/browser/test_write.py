"""Write: running, judging and stepping through a student's own code."""

import re

import pytest
from playwright.sync_api import expect

from solver.teaching.bugs import every_bug
from solver.teaching.exercises import exercises
from tests.support.course import PUZZLES
from tests.support.page import PHONE, Writer
from tests.support.programs import PROGRAMS

pytestmark = pytest.mark.also_on_site

QUEENS = exercises()["queens"]


def line(tab, selector):
    return tab(f"#editor .cm-line{selector}")


@pytest.mark.parametrize("language", ["python", "javascript"])
@pytest.mark.slow(but=["javascript"])
def test_every_exercise_is_done_once_it_is_correct(writer, language):
    for problem in PUZZLES:
        writer.choose(problem, language)
        writer.from_menu("Start again from the starter")
        assert writer.run() == "wrong"
        assert writer.run(exercises()[problem][language]["solution"]) == "correct"
        writer.press("End")
        writer.says("has ended")
    learn = writer.page.context.new_page()
    learn.goto(writer.url + "/learn")
    expect(learn.locator("a[data-kind=write][data-done]")).to_have_count(9)
    learn.close()


def test_a_wrong_program_leads_to_its_line_and_a_fix(writer):
    writer.choose("queens", "javascript")
    assert writer.run(QUEENS["javascript"]["solution"].replace("Math.abs", "")) == "wrong"
    writer.click("Show that step")
    expect(writer(".cause")).to_contain_text("isSafe(1, 1) gives true, but it should give false")
    expect(line(writer, "[data-flag]")).to_contain_text("c !== col")
    expect(writer("#board [data-queen]")).to_have_count(1)
    writer.click("Show a fix")
    expect(writer(".fix ins")).to_contain_text("Math.abs(c - col)")
    writer.passes_axe()


def test_the_editor_shows_the_running_line_and_keeps_breakpoints_on_theirs(writer):
    writer.choose("factorial")
    writer.type(exercises()["factorial"]["python"]["solution"])
    writer.press("ControlOrMeta+Home", "ArrowDown", "ArrowDown", "F9", "ControlOrMeta+Home")
    writer.page.keyboard.type("# so\n")  # these letters are also the player's keys
    writer.press("Control+Enter")
    expect(writer("body")).to_have_attribute("data-steps", "")
    expect(writer("#stop")).to_be_hidden()
    writer.press("Escape", "Tab", "r")
    expect(line(writer, "[aria-current][data-breakpoint]")).to_have_text("return 1")
    expect(writer("#old")).to_be_hidden()
    writer("#editor .cm-content").press("x")
    expect(writer("#old")).to_be_visible()
    expect(line(writer, "[aria-current]")).to_have_count(0)
    writer.press("Backspace")
    expect(writer("#old")).to_be_hidden()


@pytest.mark.parametrize("name", ["grid_and_text", "array_never_undone", "class_and_prompt"])
@pytest.mark.slow(but=["class_and_prompt"])
def test_javascript_pasted_as_python_is_one_press_from_its_verdict(writer, name):
    assert writer.run((PROGRAMS / f"javascript/correct/{name}.js").read_text()) == "unknown"
    writer.click("Run it as JavaScript")
    expect(writer("#verdict")).to_have_attribute("data-verdict", "correct")
    expect(writer("#stop")).to_be_hidden(timeout=60_000)
    writer.click("Next solution")
    expect(writer("#board [data-queen]")).to_have_count(4 if "prompt" in name else 8)


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("a = 1\nprint(a，2)", "FULLWIDTH COMMA: type a plain ,"),
        ("if 1:\n\xa0\xa0print(2)", "NO-BREAK SPACE: type a plain space"),
        (
            "a = 1\nimport numpy",
            "no module numpy in the sandbox. See line 2. On a computer that has it, run the file with queenstep watch",
        ),
        ("a = 1\nb = a / 0", "ZeroDivisionError"),
    ],
)
def test_an_error_is_named_and_marked_at_its_line(writer, code, words):
    writer.run(code)
    expect(writer("#verdict")).to_contain_text(words)
    expect(line(writer, "[data-flag]")).to_have_count(1)
    expect(writer("#editor .cm-line").nth(1)).to_have_attribute("data-flag", "guilty")


def test_any_program_shows_what_it_printed_as_text(writer):
    assert writer.run("print('<b>x</b>')") == "unknown"
    expect(writer.output_at_end()).to_have_text("<b>x</b>")


def test_an_input_of_ones_own_is_shown_and_a_bad_one_is_refused(writer):
    writer.choose("subsets")
    writer("#input").fill("7，7")
    assert writer.run(exercises()["subsets"]["python"]["solution"]) is None
    expect(writer("#run-status")).to_contain_text("7 is there twice")
    writer("#input").fill("7 8")
    assert writer.run() == "correct"
    expect(writer("#cases [aria-current]")).to_contain_text("subsets([7, 8])")


@pytest.mark.slow
def test_copies_and_bugs_open_in_write_and_are_judged(visit, writer):
    copies = ["n=16", "algorithm=array", "problem=hanoi", "problem=queens&variant=first"]
    for address in copies:
        href = visit(f"/?{address}&step=1")("#edit-copy").get_attribute("href")
        go_within(writer, href)
        assert writer("#verdict").get_attribute("data-verdict") is None
        assert writer.run() == "correct", address
    for number in ("2", "12"):
        bug = every_bug()[number]
        go_within(writer, f"?bug={number}")
        assert writer.run() == "wrong"
        lines = bug["code"].split("\n")
        lines[bug["fix"]["line"] - 1] = bug["fix"]["text"]
        assert writer.run("\n".join(lines)) == "correct"


def go_within(tab, address):
    """As the browser's Back does, so that Python need not start again."""
    tab.page.evaluate(
        "(to) => { history.pushState(null, '', to); dispatchEvent(new Event('popstate')) }", address
    )


@pytest.mark.slow
def test_on_a_phone_in_chinese(visit):
    tab: Writer = visit("/write?problem=maze&lang=zh", **PHONE)
    expect(tab("#editor")).to_contain_text("怎样避免兜圈子")
    tab.has_in_view("#run")
    tab.passes_axe()
    assert tab.run(exercises()["maze"]["python"]["solution"]) == "correct"
    tab.has_in_view("#verdict")
    tab("[data-command=step]").tap()
    expect(tab("body")).to_have_attribute("data-step", "1")
    assert tab.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert re.search("正确", tab("#verdict").inner_text())


def test_the_menu_and_the_call_that_was_run_leave_the_verdict_clear(writer):
    writer.choose("subsets")
    assert writer.run("def subsets(items):\n    return []\n") == "wrong"
    verdict, menu, launch = (
        writer(f"#program {part}").bounding_box()
        for part in ("#verdict", "#variables-menu", ".launch")
    )
    assert menu["x"] >= verdict["x"] + verdict["width"]
    assert launch["y"] >= verdict["y"] + verdict["height"]


def test_the_wrong_call_is_marked_and_a_fix_is_applied_and_undone(writer):
    wrong = "def factorial(n):\n    return n * factorial(n - 1)\n"
    tab = writer
    tab.choose("factorial")
    assert tab.run(wrong) == "crashed"
    tab("#show-fault").click()
    expect(tab("#tree .mark.wrong").first).to_contain_text("✗")
    tab.click("Show a fix")
    tab("#apply-fix").click()
    assert tab.run() == "correct"
    tab("#editor .cm-content").press("ControlOrMeta+z")
    assert tab.code == wrong
