"""Every claim that a lesson makes about a step, against the search itself."""

import re

import pytest

from solver.algorithms import ALGORITHMS
from solver.position import attacks_of, clash
from solver.stepping.source import AlgorithmSource
from solver.teaching import quiz
from solver.teaching.course import lessons

PAGES = {
    f"{name}-{number}": page
    for name, lesson in lessons().items()
    for number, page in enumerate(lesson["page"], 1)
}
each_page = pytest.mark.parametrize("page", PAGES.values(), ids=PAGES)


def source_of(page):
    return AlgorithmSource(ALGORITHMS[page["algorithm"]], page["n"])


def order_up_to(source, step):
    tags = {"try": "if", "place": "1", "mark": "2"}
    labels = []
    for event in source.steps(0, step, detail=False)["events"]:
        kind, row = event["type"], event["row"]
        label = f"{row}.recurse" if kind == "call" else f"{row + 1}.{tags.get(kind, kind)}"
        if kind != "return" and label != "0.recurse" and labels[-1:] != [label]:
            labels.append(label)
    return labels


def facts(page, claim):
    source, n = source_of(page), page["n"]
    step = claim.get("step", page["step"])
    state = source.steps(step, 0, detail=True)["state"]
    assert state["step"] == step
    event = source.steps(step - 1, 1, detail=True)["events"][0] if step else {"row": 0}
    queens, row, col = state["queens"], event["row"], event.get("col", 0)
    known = state | event
    known |= {
        "placed": len(queens),
        "changed": len(event.get("cells", [])),
        "depth": len(state["stack"]),
        "cols": [call["vars"].get("col") for call in state["stack"]],
        "waits_at": state["stack"][0]["line"] if state["stack"] else None,
        "safe_squares": [[len(queens), safe] for safe in attacks_of(queens).safe(n)],
        "blockers": [event.get("by")],
        "level": row + 1,
        "sum": row + col,
        "rows_below": n - row - 1,
        "pruned": n ** (n - row - 1),
        "placements": n**n,
    }
    if "square" in claim:
        at = known["square"] = claim["square"]
        known["owner"] = state["owners"][at[0]][at[1]]
        known["attackers"] = [r for r, c in enumerate(queens) if clash(r, c, *at)]
    if "order" in claim:
        known["order"] = order_up_to(source, step)[-len(claim["order"]) :]
    if source.at(claim.get("same_board_as", 0)).state().get("owners") == state.get("owners"):
        known["same_board_as"] = claim.get("same_board_as")
    return known


def numbers(text):
    return {int(found.replace(",", "")) for found in re.findall(r"\d+(?:,\d{3})*", str(text))}


@each_page
def test_its_claims_are_true(page):
    assert page["claims"]
    for claim in page["claims"]:
        known = facts(page, claim)
        assert {name: known.get(name) for name in claim} == claim


@each_page
def test_every_number_in_its_text_is_claimed_and_both_languages_agree(page):
    claimed = numbers([value for claim in page["claims"] for value in claim.values()])
    rows = range(len(source_of(page).at(page["step"]).queens) + 1)
    assert numbers(page["en"]) <= claimed | {page["n"], *rows}
    assert numbers(page["zh"]) == numbers(page["en"])


@pytest.mark.parametrize("name", [name for name, page in PAGES.items() if "question" in page])
def test_its_own_question_has_the_real_answer(name):
    page = PAGES[name]
    question = page["question"]
    assert question["right"] == facts(page, {"step": question["reveal"]})[question["fact"]]
    for text in (question["prompt"], question["reason"]):
        assert numbers(text["en"]) == numbers(text["zh"])


@pytest.mark.parametrize("name", [name for name, page in PAGES.items() if "ask" in page])
def test_the_search_has_the_question_that_it_asks_for(name):
    page = PAGES[name]
    assert quiz.find(source_of(page), page["step"], page["ask"]).step == page["step"]
