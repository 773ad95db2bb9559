"""Plan it first, exam practice on screen and on paper, and what counts as done."""

import re

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.also_on_site


def answer(field, text):
    field.fill(text)
    field.press("Enter")


def test_an_exam_is_marked_at_once_and_a_wrong_answer_leads_to_its_step(visit):
    tab = visit("/practice?problem=factorial&input=2")
    fields = tab("[data-blank] input")
    expect(fields).to_have_count(6, timeout=60_000)
    for at, text in enumerate([" ２", "2", "1", "1", "0", "0"]):
        answer(fields.nth(at), text)
    expect(tab("#score")).to_have_text("5 of 6 right")
    expect(tab(".why:visible")).to_have_attribute("href", re.compile("input=2.*step=12"))
    tab.passes_axe()
    tab.click("Another input")
    expect(tab(".listing")).not_to_contain_text("factorial(2)")


def test_a_problems_worksheet_has_blanks_and_a_key(visit):
    tab = visit("/print?kind=worksheet&problem=there-and-back&input=2")
    expect(tab(".paper:not(.key) [data-blank]")).to_have_text([""] * 3, timeout=60_000)
    expect(tab(".key .gap")).to_have_text(["2 1 1 2", "1", "0"])


def test_the_plan_asks_one_question_at_a_time(writer):
    writer.choose("power")
    for count, text in enumerate(["1", "4", "8"], 1):
        expect(writer("#plan li")).to_have_count(count)
        answer(writer("#plan input"), "77")
        expect(writer("#plan .sign")).to_contain_text("Not yet")
        answer(writer("#plan input"), text)
    expect(writer("#plan .known")).to_have_count(3)


def test_our_solution_counts_only_when_it_is_typed(writer):
    def done():
        return "problem=power" in writer.page.evaluate(
            "JSON.parse(localStorage['queenstep.progress']).done.join()"
        )

    writer.choose("power")
    writer.from_menu("Show our solution")
    writer.page.reload()
    assert (writer.run(), done()) == ("correct", False)
    expect(writer("#not-yours")).to_be_visible()
    assert (writer.run(writer.code), done()) == ("correct", True)


def test_a_covered_call_has_no_name_and_back_shows_how_the_run_got_there(visit):
    tab = visit("/?problem=factorial&input=5&step=20&ask=in-caller")
    expect(tab(".check-answer")).to_be_visible(timeout=60_000)
    expect(tab("#tree .node.open").first).to_be_attached()
    assert re.findall(r"factorial\((\d)", tab("#tree").inner_html()) in (["0"] * 2, ["0"] * 3)
    tab.click("Back")
    tab.reaches(19)
    tab.click("Step")
    tab.reaches(20)
    expect(tab.button("Step")).to_have_attribute("aria-disabled", "true")


def test_between_questions_the_tree_names_no_call_to_come(visit):
    tab = visit("/?problem=fibonacci&input=5&step=3&predict=1&from=20")
    expect(tab("#tree .node.later").first).to_be_attached(timeout=60_000)
    assert {*re.findall(r"fib\((\d)", tab("#tree").inner_html())} == {"5"}


def test_a_double_click_turns_one_page_and_a_wrong_answer_is_told_the_right_one(visit):
    tab = visit("/lessons/call-waits")
    tab("#next-page").dblclick()
    expect(tab("#lesson .progress")).to_have_text("2 / 7")
    tab.answer("choice", 1)
    tab.click("Check")
    expect(tab(".ask .verdict")).to_contain_text("The answer is: 2.")
