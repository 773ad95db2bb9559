import random
from itertools import combinations

import pytest

from solver.algorithms import ALGORITHMS
from solver.position import clash
from solver.stepping.source import AlgorithmSource
from solver.teaching.hints import completion, hint


@pytest.mark.parametrize("n", [1, 3, 4, 6, 8])
def test_a_hint_agrees_with_the_list_of_all_solutions(n):
    found = AlgorithmSource(ALGORITHMS["array"], n).solutions(1, 100)
    solutions = [set(enumerate(solution["queens"])) for solution in found]
    squares = [(row, col) for row in range(n) for col in range(n)]
    chance = random.Random(n)
    for _ in range(200):
        queens = set(chance.sample(squares, chance.randint(0, min(n, 3))))
        given = hint(n, list(queens))
        assert given["completable"] == any(queens <= solution for solution in solutions)
        if given["square"]:
            assert any(queens ^ {given["square"]} <= solution for solution in solutions)


def test_the_largest_board_is_completed():
    queens = [(3, 5), (9, 0)]
    queens += completion(16, queens)
    assert len(queens) == 16
    assert not any(clash(*one, *other) for one, other in combinations(queens, 2))
