"""Write, on programs that are no exercise: what they read, and whether they are about queens."""

import re

from playwright.sync_api import expect

from solver.teaching.exercises import exercises
from tests.support.programs import GOOD, PROGRAMS

FACT = "def fact(n):\n    return n * fact(n - 1) if n else 1\n"
# All that a user can read or hear, also in closed menus and dialogs. The exercises' names are apart.
WORDS = """() => {
  for (const menu of document.querySelectorAll("details")) menu.removeAttribute("name");
  const closed = [...document.querySelectorAll("details, dialog")];
  for (const one of closed) one.toggleAttribute("open", true);
  const shown = [...document.querySelectorAll("body *")].filter((one) => one.checkVisibility() && !one.closest("#problem, .brand"));
  const texts = shown.flatMap((one) => [one.title, one.ariaLabel, ...[...one.childNodes].map((node) => node.nodeValue)]);
  for (const one of closed) one.toggleAttribute("open", false);
  return texts.filter(Boolean).join(" ");
}"""


def test_another_program_meets_no_word_of_the_queens(writer):
    for code in (FACT + "print(fact(13))", (PROGRAMS / "recursive/subsets.py").read_text()):
        assert writer.run(code) == "unknown"
        writer.click("Step")
        writer.click("Step over")
        words = writer.page.evaluate(WORDS)
        assert "Play backwards" in words
        assert re.findall(r"(?i)queen|placement|solutions|board size|\d × \d", words) == []


def test_the_user_says_whether_it_is_about_queens(writer):
    assert writer.run(GOOD) == "correct"
    writer.click("Not about queens?")
    expect(writer("#verdict")).to_have_attribute("data-verdict", "unknown")
    expect(writer("#board")).to_be_hidden()
    expect(writer("#stop")).to_be_hidden()
    writer.menu("variables")
    writer.click("Treat it as the chessboard puzzle")
    expect(writer("#verdict")).to_have_attribute("data-verdict", "correct")
    expect(writer("#board")).to_be_visible()


def test_what_a_program_reads_is_typed_line_by_line(writer):
    writer.run(FACT + "name = input('Name? ')\nprint(name, fact(int(input('n? '))))")
    expect(writer.output_at_end()).to_have_text("Name?")
    writer("#typed").press_sequentially("Ann\n")
    expect(writer.output_at_end()).to_have_text("Name? Ann n?")
    writer("#typed").press_sequentially("5\n")
    expect(writer.output_at_end()).to_have_text("Name? Ann n? 5 Ann 120")
    writer.passes_axe()


def test_watch_has_the_field_too_and_keeps_it_in_the_address(watch):
    tab, _ = watch(FACT + "print(fact(int(input())))\n")
    expect(tab("#verdict")).to_contain_text("waiting for more input")
    tab("#typed").fill("3")
    tab.click("Enter")
    expect(tab("#tree")).to_contain_text("fact(3)")
    tab.page.reload()
    expect(tab("#typed")).to_have_value("3")


def test_write_advises_no_flag(writer):
    writer.run("def walk(node, depth):\n    pass\n")
    expect(writer("#verdict .verdict")).to_have_text(
        "The file runs none of its functions, so call one at its end."
    )


def test_the_step_that_is_shown_is_of_the_case_that_fails(writer):
    writer.choose("factorial")
    writer("#input").fill("6")
    assert (
        writer.run(exercises()["factorial"]["python"]["solution"].replace("return 1", "return 0"))
        == "wrong"
    )
    expect(writer("#cases [aria-current]")).to_contain_text("factorial(6)")
    writer.click("Show that step")
    expect(writer("#cases [aria-current]")).to_contain_text("factorial(0)")
    writer.says("factorial(0) gives 0")


def test_squares_as_objects_are_judged_and_drawn_with_their_owners(writer):
    writer.choose("", "javascript")
    assert (
        writer.run((PROGRAMS / "javascript/correct/squares_as_objects.js").read_text()) == "correct"
    )
    writer.click("Next solution")
    expect(writer("#board [data-queen]")).to_have_count(8)
    expect(writer("#board [data-owner='0']")).to_have_count(22)
