"""Each question about a problem, against the states that follow it."""

import pytest

from solver.problems.catalog import BUILT_IN
from solver.teaching import call_questions, quiz
from tests.support.course import PUZZLES
from tests.support.facts import shipped

VERSIONS = [
    (name, variant)
    for name, entry in ((one.name, one) for one in BUILT_IN.problems())
    for variant in entry.texts["variant"]
]


def nodes(state):
    return [frame for frame in state["stack"][1:] if not frame["helper"]]


def truth(source, asked):
    def state(step):
        return source.steps(step, 0, True)["state"]

    now, then = state(asked.step), state(asked.reveal)
    event = source.steps(asked.reveal - 1, 1, True)["events"][0]
    name = asked.question.values.get("name")
    match asked.kind:
        case "returns":
            assert state(asked.reveal - 1)["stack"][-1]["step"] == asked.step
            return event["value"]
        case "next-call":
            assert state(asked.reveal - 1)["calls"] == now["calls"] == then["calls"] - 1
            return nodes(then)[-1]["title"]
        case "in-caller":
            assert len(nodes(then)) == len(nodes(now)) - 1
            return nodes(then)[-1]["vars"][name]
        case "line-after":
            assert asked.reveal == asked.step + 1
            return then["stack"][-1]["line"]
        case "list-after":
            assert len(nodes(then)) == len(nodes(now)) - 1
            return next(one["vars"][name] for one in then["stack"] if name in one["vars"])
    return len(nodes(now))


@pytest.mark.parametrize(("problem", "variant"), VERSIONS)
@pytest.mark.slow(but=["brackets-plain", "is-palindrome-plain"])
def test_every_answer_is_what_happens(problem, variant):
    source = shipped(problem, None, variant)
    rounds = [quiz.round_of(source, 0, seed) for seed in range(8)]
    assert min(map(len, rounds)) >= (4 if problem in PUZZLES else 1)
    for asked in {(one.step, one.kind): one for found in rounds for one in found}.values():
        question = asked.question
        assert question.right == truth(source, asked)
        assert quiz.find(source, asked.step, asked.kind).question == question
        assert question.form == "line" or question.right in question.choices
        assert asked.verdict(question.right)["myth"] is None


def test_all_six_kinds_are_asked():
    sources = [shipped("fibonacci"), shipped("subsets")]
    kinds = {one.kind for source in sources for one in quiz.round_of(source, 0, 1)}
    assert kinds == set(call_questions.KINDS)


@pytest.mark.parametrize(
    ("problem", "text", "step", "kind", "shows", "slip"),
    [
        ("factorial", "4", 6, "returns", "1", "2"),
        ("factorial", "3", 14, "in-caller", "0", "3"),
        ("factorial", "3", 15, "line-after", 2, 7),
        ("subsets", "1,2,3", 24, "list-after", "[1, 2]", "None"),
        ("fibonacci", "5", 23, "next-call", "fib(2)", "fib(0)"),
        ("fibonacci", "5", 29, "stack-depth", 8, 2),
    ],
)
def test_a_misconception_is_named_only_by_the_answer_that_shows_it(
    problem, text, step, kind, shows, slip
):
    asked = quiz.find(shipped(problem, text), step, kind)
    verdicts = [asked.verdict(answer) for answer in (shows, slip)]
    assert [(one["correct"], one["myth"]) for one in verdicts] == [(False, kind), (False, None)]


def test_no_solutions_is_not_told_that_safe_means_solvable(client):
    def myth(step, answer):
        return client.ask("answer", n=4, start=step, kind="solvable", answer=answer)["verdict"][
            "myth"
        ]

    assert (myth(9, 1), myth(47, 0)) == ("solvable", None)
