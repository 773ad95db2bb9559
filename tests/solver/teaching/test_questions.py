"""Each answer is worked out again here, from the plain steps that follow the question."""

from itertools import pairwise, takewhile

import pytest

from solver.algorithms import ALGORITHMS
from solver.errors import BadRequest
from solver.stepping.source import AlgorithmSource
from solver.teaching import quiz
from solver.teaching.questions import KINDS


def what_follows(source, asked):
    reply = source.steps(asked.step - 1, 600, detail=True)
    now, *after = reply["events"]
    then = source.steps(asked.step + 1, 0, detail=True)["state"]
    match asked.kind:
        case "own-col":
            assert after[0]["type"] == "return"
            return then["stack"][-1]["vars"]["col"]
        case "next-line":
            assert now["type"] == "return"
            return after[0]["line"]
        case "next-square":
            return next([[e["row"], e["col"]]] for e in after if e["type"] == "try")
        case "still-there":
            assert after[0]["type"] == "return"
            return "yes" if len(then["queens"]) > asked.question.values["queen"] else "no"
        case "how-many-go":
            before = takewhile(lambda event: event["type"] != "place", after)
            return [event["type"] for event in before].count("backtrack")
        case "after-solution":
            return then["stack"][-1]["vars"]["row"]
        case "depth":
            return len(source.steps(asked.step, 0, detail=True)["state"]["stack"])
        case "solvable":
            queens = source.at(asked.step).queens
            found = source.solutions(1, 1000)
            return sum(solution["queens"][: len(queens)] == queens for solution in found)
        case "freed":
            owners, n = source.at(asked.step).state()["owners"], source.n
            squares = [[row, col] for row in range(n) for col in range(n)]
            return [[r, c] for r, c in squares if owners[r][c] != then["owners"][r][c]]


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@pytest.mark.parametrize("n", [2, 3, 4, 5, 6, 8])
@pytest.mark.slow(but=["5-array", "2-marking"])
def test_every_answer_is_what_the_search_does_next(algorithm, n):
    source = AlgorithmSource(ALGORITHMS[algorithm], n)
    asked = {
        (one.step, one.kind): one
        for seed in range(25)
        for one in quiz.round_of(source, seed * n if seed % 2 else 0, seed)
    }
    assert asked
    for one in asked.values():
        right = what_follows(source, one)
        assert one.verdict(right)["correct"], one
        assert one.question.right == right
        assert one.question.form != "choice" or right in one.question.choices


@pytest.mark.parametrize("n", [4, 8, 16])
def test_a_round_covers_every_misconception_without_overlap(n):
    source = AlgorithmSource(ALGORITHMS["marking"], n)
    for seed in range(5):
        picked = quiz.round_of(source, 0, seed)
        assert {one.kind for one in picked} == set(KINDS)
        assert all(one.reveal < later.step for one, later in pairwise(picked))


def test_a_seed_decides_the_round(client):
    first, again, other = (client.ask("quiz", n=8, seed=seed)["questions"] for seed in (7, 7, 8))
    assert first == again != other


def test_a_question_travels_without_its_answer(client):
    for question in client.ask("quiz", n=8, seed=1)["questions"]:
        assert question.keys() == {"kind", "step", "form", "values", "choices"}
        assert not question["values"].keys() & {"col", "count", "line", "next"}


def test_a_wrong_answer_is_told_the_right_one(client):
    verdict = client.ask("answer", n=4, start=15, kind="own-col", answer=3)["verdict"]
    assert (verdict["correct"], verdict["right"], verdict["reveal"]) == (False, 2, 16)


def test_a_step_without_that_question_is_refused():
    with pytest.raises(BadRequest, match="step 2 has no question"):
        quiz.find(AlgorithmSource(ALGORITHMS["marking"], 4), 2, "depth")
