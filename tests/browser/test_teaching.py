"""Predict, the lessons, and trying by hand."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.reference import EN

pytestmark = pytest.mark.also_on_site


def right_answer(client, step, kind, **source):
    return client.ask("answer", start=step, kind=kind, **source)["verdict"]["right"]


@pytest.mark.parametrize(("algorithm", "n"), [("marking", 4), ("array", 6)])
def test_a_round_answered_right_scores_full_marks(visit, client, algorithm, n):
    source = {"algorithm": algorithm, "n": n}
    questions = client.ask("quiz", seed=5, **source)["questions"]
    tab = visit(f"/?algorithm={algorithm}&n={n}&predict=5")
    for question in questions:
        tab.click("Go to the next question")
        tab.is_asked(question["kind"])
        tab.reaches(question["step"])
        tab.answer(
            question["form"], right_answer(client, question["step"], question["kind"], **source)
        )
        tab.click("Check")
        expect(tab(".verdict")).to_contain_text("Right.")
    tab.click("Show my score")
    expect(tab(".score")).to_contain_text(f"{len(questions)} of {len(questions)} right")


def test_a_score_names_what_wrong_answers_show_links_to_them_and_outlives_back(visit, client):
    questions = client.ask("quiz", n=4, seed=1)["questions"]
    tab = visit("/?n=4&predict=1")
    myths = []
    for question in questions:
        kind, form = question["kind"], question["form"]
        tab.click("Go to the next question")
        tab.is_asked(kind)
        right = right_answer(client, question["step"], kind, n=4)
        others = [choice for choice in question["choices"] if choice != right]
        answer = {"line": 1, "frame": 0}.get(form, others[0] if others else [[3, 0]])
        tab.answer(form, answer)
        tab.click("Check")
        expect(tab(".verdict")).to_contain_text("Not quite")
        verdict = client.ask("answer", n=4, start=question["step"], kind=kind, answer=answer)
        myths.append(verdict["verdict"]["myth"])
        expect(tab(".myth")).to_contain_text([EN[f"ask.{one}.myth"] for one in myths[-1:] if one])
        expect(tab(".myth")).to_have_count(int(bool(myths[-1])))
    assert None in myths
    assert any(myths)
    tab.click("Show my score")
    tab("nav a").nth(1).click()
    expect(tab("#path")).to_be_visible()
    tab.page.go_back()
    expect(tab(".score")).to_contain_text("0 of 9 right")
    missed = tab(".missed a").nth(2)
    missed.click()
    expect(tab(".verdict")).to_contain_text("Not quite")
    other = visit(missed.get_attribute("href"))
    expect(other(".verdict")).to_contain_text("The answer.")
    expect(other(".ask .prompt")).to_have_text(tab(".ask .prompt").text_content())


def test_share_says_why_it_is_off(visit):
    tab = visit("/?n=4&step=16&ask=next-line")
    tab.is_asked("next-line")
    tab.menu("share")
    expect(tab("#share-reason")).to_contain_text("Answer the question first")
    expect(tab("[data-share=png]")).to_be_disabled()


def test_playing_stops_at_the_question_and_nothing_gives_it_away(visit, client):
    question = client.ask("quiz", n=8, seed=2)["questions"][0]
    tab = visit("/?predict=2")
    expect(tab(".onward")).to_contain_text(f"step {question['step']}")
    tab("#speed").select_option("Infinity")
    tab.click("Play")
    tab.is_asked(question["kind"])
    tab.press("ArrowRight", "End", "s", "o", " ")
    tab.go_to(999)
    for hidden in ("#tree", "#order", "#counters", "#step-total", "#timeline svg"):
        expect(tab(hidden)).to_be_hidden()
    expect(tab("#algorithm")).to_be_disabled()
    assert tab.step == question["step"]
    tab.click("Predict")
    tab.click("Step")
    tab.reaches(question["step"] + 1)
    expect(tab.page).not_to_have_url(re.compile("predict"))


def test_the_button_puts_a_seed_in_the_address_that_gives_others_the_same_round(visit):
    tab = visit("/?step=200")
    tab.click("Predict")
    expect(tab.page).to_have_url(re.compile(r"predict=\d+&from=200"))
    expect(tab("#predict .progress")).to_contain_text("Question 1")
    expect(visit(tab.page.url)("#predict")).to_have_text(tab("#predict").text_content())


def test_a_question_can_be_answered_by_keyboard_alone(visit):
    tab = visit("/lessons/dead-end?page=4")
    tab.is_asked("next-square")
    tab.square(0, 0).focus()
    tab.press("ArrowDown", "ArrowRight", "ArrowRight", "ArrowRight", "Enter")
    tab.button("Check").press("Enter")
    expect(tab(".verdict")).to_contain_text("Right.")


def test_a_lesson_follows_the_browsers_back_and_the_language(visit):
    tab = visit("/lessons/marking?page=2")
    tab.click("Next")
    tab.is_asked("own")
    tab.page.go_back()
    tab.reaches(4)
    tab.click("中文")
    expect(tab("#lesson .text")).to_contain_text("皇后的编号")


def test_queens_are_placed_and_lifted_by_hand(visit):
    tab = visit("/try?n=4", has_touch=True)
    tab.square(0, 0).tap()
    tab.square(1, 1).click()
    tab.says("Queens attack each other, along 1 red line.")
    expect(tab(".attack")).to_have_count(1)
    tab.square(1, 1).press("Enter")
    tab.click("Hint")
    tab.says("cannot be completed")
    tab.click("Hint")
    tab.says("Lift the queen on row 0, column 0")
    tab.click("Clear")
    for square in enumerate([1, 3, 0, 2]):
        tab.square(*square).click()
    tab.says("Solved!")
    expect(tab.page).to_have_url(re.compile("queens=0.1-1.3-2.0-3.2"))


def test_the_search_goes_on_from_a_position(visit):
    tab = visit("/try?n=13&queens=1.9-0.6")
    tab.click("Hint")
    tab.says("can still be completed")
    tab.click("Let the search go on from here")
    expect(tab("#code")).to_be_visible()
    tab.says("queen 1 goes on row 1, column 9")
    expect(tab.square(0, 6)).to_have_attribute("data-queen", "0")


def test_a_bad_position_in_the_address_is_named(visit):
    tab = visit("/try?n=4&queens=<b>9.9")
    expect(tab("#notices")).to_contain_text("queens=<b>9.9")
    tab.says("Put 4 queens")


def test_a_link_from_the_middle_of_a_round_gives_the_whole_round(visit):
    tab = visit("/?n=5&predict=1&step=200")
    expect(tab("#predict .progress")).to_have_text("Question 1 of 9")
    tab.reaches(0)


def test_a_link_can_open_one_question_covered(visit):
    tab = visit("/?n=4&step=16&ask=next-line")
    tab.is_asked("next-line")
    expect(tab("#code [aria-current]")).to_have_count(0)
    tab.answer("line", 10)
    tab.click("Check")
    tab.click("Done")
    tab.click("Step")
    expect(tab.page).to_have_url(re.compile("step=18$"))
    expect(tab.open("/?n=4&step=2&ask=depth")("#predict")).to_contain_text("no such question")
