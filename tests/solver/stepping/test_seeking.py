import copy
import random
from itertools import islice

import pytest

from solver.algorithms import ALGORITHMS
from solver.commands.terminal import when_counted
from solver.stepping.inspector import detailed_state
from solver.stepping.search import Search
from solver.stepping.source import AlgorithmSource


@pytest.mark.parametrize("name", ALGORITHMS)
@pytest.mark.parametrize("n", [1, 2, 3, 6, 8, 9])
def test_a_jump_equals_stepping(name, n):
    algorithm = ALGORITHMS[name]
    last = Search(algorithm, n).seek(10**12).step
    rng = random.Random(f"{name}{n}")
    walk = Search(algorithm, n)
    for target in sorted({0, 1, last - 1, last, *(rng.randrange(last) for _ in range(60))}):
        list(islice(walk, target - walk.step))
        jump = Search(algorithm, n).seek(target)
        assert (detailed_state(jump), jump.event) == (detailed_state(walk), walk.event)
    assert next(iter(walk), None) is None


def test_stale_entries_are_right_before_the_first_solution_too():
    walk = Search(ALGORITHMS["array"], 14)
    for target in range(700, 30_000, 1370):
        list(islice(walk, target - walk.step))
        jump = Search(ALGORITHMS["array"], 14).seek(target)
        assert detailed_state(jump)["tables"] == detailed_state(walk)["tables"]


@pytest.mark.parametrize("seed", range(5))
def test_a_step_back_gives_the_earlier_state(seed):
    source = AlgorithmSource(ALGORITHMS["marking"], 8)
    start = random.Random(seed).randrange(26_000)
    forward = [copy.deepcopy(source.steps(start + k, 1, True)) for k in range(30)]
    assert [source.steps(start + k, 1, True) for k in reversed(range(30))] == forward[::-1]


def test_step_one_hundred_million():
    search = when_counted(lambda: Search(ALGORITHMS["marking"], 14).seek(100_000_000))
    assert [search.event[key] for key in ("type", "row", "col")] == ["try", 10, 3]
    assert search.queens == [2, 13, 8, 4, 7, 1, 6, 12, 5, 0]
    assert search.solutions == 50_912
