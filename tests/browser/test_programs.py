"""`watch FILE`, and Find the bug."""

import re

import pytest
from playwright.sync_api import expect

from solver.teaching.bugs import every_bug
from tests.support.delays import Delays


def test_a_program_is_watched_mended_and_reloaded(watch):
    tab, file = watch("wrong/adjacent_diagonal_only.py")
    expect(tab("#program .verdict")).to_contain_text("Wrong. At n = 5 it reports 14")
    tab.click("Show that step")
    expect(tab(".attack")).to_have_count(1)
    expect(tab("#size")).to_have_value("5")
    expect(tab("[data-flag=guilty]")).to_contain_text("placed.append(col)")
    tab.passes_axe()
    mended = file.read_text().replace(
        "r == row - 1 and abs(c - col) == 1", "abs(c - col) == row - r"
    )
    file.write_text(mended + "print(")
    expect(tab("#program .verdict")).to_contain_text("syntax error")
    expect(tab("#board")).to_be_hidden()
    file.write_text(mended)
    expect(tab("#program .verdict")).to_contain_text("Correct.")
    expect(tab("#code")).to_contain_text("abs(c - col) == row - r")
    tab.press("End")
    tab.says("has ended")
    expect(tab("#stack .status")).to_have_text("ended")
    expect(tab("#output")).to_contain_text("10 [[0, 2, 4, 1, 3]")


def test_another_variable_can_be_drawn_and_transposed(watch):
    tab, _ = watch("correct/growing_list.py", "--n", 4)
    expect(tab("#variable")).to_have_value("placed")
    tab.click("Next solution")
    expect(tab.square(0, 1)).to_have_attribute("data-queen", "0")
    tab("#transpose").check()
    expect(tab.square(1, 0)).to_have_attribute("data-queen", "0")
    tab("#variable").select_option("col")
    expect(tab("#board [data-queen]")).to_have_count(3)
    expect(tab.page).to_have_url(re.compile("board=col"))


@pytest.mark.slow
def test_a_late_verdict_leaves_a_choice_that_is_still_loading(watch):
    delays = Delays('"op":"verdict"', '"transpose":true')
    tab, _ = watch("correct/growing_list.py", before=delays)
    tab("#transpose").check()
    delays.release('"op":"verdict"')
    expect(tab("#program .verdict")).to_contain_text("Correct.")
    assert tab("#transpose").is_checked()


@pytest.mark.slow(but=["class_with_fields"])
@pytest.mark.parametrize("name", ["generator_size_fixed", "class_with_fields"])
def test_a_jump_shows_what_stepping_does(watch, name):
    tab, _ = watch(f"correct/{name}.py", "--n", 6)
    tab.go_to(1000)  # the page builds it from the 250 steps before
    tab.reaches(1000)
    with tab.server.socket() as client:
        state = client.ask("steps", program="file", start=1000, count=0)["state"]
    frames = tab("#stack [data-index]")
    titles = frames.locator(".title").all_inner_texts()
    assert [re.sub(r"\w+=", "", title) for title in titles] == [
        call["title"] for call in state["stack"]
    ]
    expect(frames.locator(".var")).to_have_text(
        [f"{name}={value}" for call in state["stack"] for name, value in call["vars"].items()]
    )
    for counter in ("calls", "backtracks", "solutions"):
        expect(tab(f"[data-counter={counter}]")).to_have_text(str(state[counter]))
    expect(tab("#board [data-queen]")).to_have_count(len(state["squares"]))
    expect(tab("#output")).to_have_text(state["output"])


def test_a_program_without_a_board_still_plays_and_its_words_stay_text(watch):
    tab, file = watch("correct/growing_list.py")
    file.write_text(
        "def f(k):\n    return k and f(k - 1)\nf(2)\nx = '<img src=x> **b** {n}'\nraise OSError(x)"
    )
    expect(tab("#program .verdict")).to_contain_text("It crashes.")
    expect(tab("#board")).to_be_hidden()
    tab("[data-line='2']").click()
    tab.press("r", "r")
    expect(tab("#stack [data-index] .title").last).to_have_text("f(k=1)")
    expect(tab("#tree .node:is(.open, .running)")).to_have_text(["f(2)", "f(1)"])
    tab.press("End")
    tab.says("OSError: <img src=x> **b** {n}")
    expect(tab("img")).to_have_count(0)


@pytest.mark.parametrize("number", [number for number, bug in every_bug().items() if "fix" in bug])
@pytest.mark.slow(but=["1]", "12]"])
def test_a_bug_is_predicted_found_and_fixed(visit, number):
    bug = every_bug()[number]
    tab = visit(f"/bugs/{number}")
    tab.is_asked("output")
    tab("[data-choice]").first.click()
    tab.click("Check")
    expect(tab(".verdict")).to_contain_text("It prints")
    tab.press("ArrowRight")
    tab.reaches(1)
    tab(f"[data-line='{bug['guilty'][0]}']").click()
    tab.click("Check")
    expect(tab(".verdict")).to_contain_text(
        re.compile("Right. (The bug is at|A line is missing after) line")
    )
    expect(tab(".fix")).to_be_visible()
    tab.reaches(re.search(r"step ([\d,]+)", tab(".myth").text_content())[1].replace(",", ""))


def test_true_and_false_travel_up_the_stack(visit):
    tab = visit("/bugs/10")
    tab.click("True [1, 3, 0, 2]")
    tab.click("Check")
    tab.click("Go to the first False")
    tab.says("solve(2) gives False back to solve(1)")
    tab.click("Go to the first True")
    tab.click("Step out")
    tab.says("solve(3) gives True back to solve(2)")
