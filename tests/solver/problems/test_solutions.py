"""Each problem's own solution against a brute force that shares nothing with it, and its input."""

import math
import random
from itertools import combinations, pairwise, permutations, product

import pytest

from solver.errors import BadRequest
from solver.problems.catalog import BUILT_IN
from tests.support.facts import shipped


def solutions(name):
    entry = BUILT_IN.find(name)
    for variant in entry.texts["variant"].values():
        if variant["offered"] and not variant["function"]:
            names = {}
            exec(variant["code"], names)
            yield names[entry.functions[-1]]


def subsets_of(items):
    return [list(one) for size in range(len(items) + 1) for one in combinations(items, size)]


def all_queens(n):
    return [
        list(one)
        for one in permutations(range(n))
        if all(abs(one[a] - one[b]) != b - a for a, b in combinations(range(n), 2))
    ]


def test_factorial_and_fibonacci():
    for solve in solutions("factorial"):
        assert [solve(n) for n in range(15)] == [math.factorial(n) for n in range(15)]
    for solve in solutions("fibonacci"):
        assert [solve(n) for n in range(18)] == [
            round(((1 + 5**0.5) / 2) ** n / 5**0.5) for n in range(18)
        ]


@pytest.mark.parametrize("n", range(7))
def test_hanoi_moves_every_disc_legally_in_the_fewest_moves(n):
    for solve in solutions("hanoi"):
        pegs = {"x": list(range(n, 0, -1)), "y": [], "z": []}
        moves = solve(n, "x", "z", "y")
        for source, target in moves:
            pegs[target].append(pegs[source].pop())
            assert pegs[target] == sorted(pegs[target], reverse=True)
        assert (len(pegs["z"]), len(moves)) == (n, 2**n - 1)


@pytest.mark.parametrize("size", range(6))
def test_the_problems_that_pick_from_a_list(size):
    items = random.Random(size).sample(range(1, 10), size)
    for solve in solutions("subsets"):
        assert sorted(solve(items)) == sorted(subsets_of(items))
    for solve in solutions("permutations"):
        assert sorted(solve(items)) == sorted(map(list, permutations(items)))
    for solve, target in product(solutions("subset-sum"), range(20)):
        assert sorted(solve(items, target)) == sorted(
            one for one in subsets_of(items) if sum(one) == target
        )


def test_every_maze_of_three_by_four():
    (solve,) = solutions("maze")
    for walls in product((0, 1), repeat=12):
        grid = [list(walls[at : at + 4]) for at in (0, 4, 8)]
        free = {(r, c) for r in range(3) for c in range(4) if not grid[r][c]}
        wet = free & {(0, 0)}
        for _ in free:
            wet |= {
                (r, c) for r, c in free if {(r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)} & wet
            }
        way = solve(grid)
        assert (way is not None) == ((2, 3) in wet)
        if way:
            assert (way[0], way[-1]) == ([0, 0], [2, 3])
            assert len({*map(tuple, way)} & free) == len(way)
            assert all(abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1 for a, b in pairwise(way))


def test_sudoku_against_all_filled_grids():
    (solve,) = solutions("sudoku")
    filled = [
        [*map(list, rows)]
        for rows in permutations(permutations((1, 2, 3, 4)), 4)
        if all(len({*column}) == 4 for column in zip(*rows, strict=True))
        and all(len({*rows[r][:2], *rows[r + 1][:2]}) == 4 for r in (0, 2))
    ]
    assert len(filled) == 288
    chance, outcomes = random.Random(1), set()
    for _ in range(300):
        given = {(chance.randrange(4), chance.randrange(4)): chance.randint(1, 4) for _ in range(4)}
        text = "".join(str(given.get(square, 0)) for square in product(range(4), repeat=2))
        try:
            (grid,) = BUILT_IN.find("sudoku").read(text).arguments
        except BadRequest:
            continue
        fitting = [
            one for one in filled if all(one[r][c] == digit for (r, c), digit in given.items())
        ]
        assert solve(grid) in (fitting or [None])
        outcomes.add(bool(fitting))
    assert outcomes == {True, False}


@pytest.mark.parametrize("n", range(1, 7))
def test_queens(n):
    for solve in solutions("queens"):
        assert solve(n) == all_queens(n)
    names = {}
    exec(BUILT_IN.find("queens").texts["variant"]["first"]["code"], names)
    assert names["first_queens"](n) == next(iter(all_queens(n)), None)


@pytest.mark.parametrize("name", BUILT_IN.names)
@pytest.mark.slow(but=["cantor", "fibonacci"])
def test_each_example_runs_to_its_end(name):
    texts = BUILT_IN.find(name).texts
    for text in (texts["input"], *texts.get("examples", ())):
        run = shipped(name, text).describe()["run"]
        assert (run["failed"], run["cut"]) == (False, False)


@pytest.mark.parametrize(
    ("name", "typed", "clean"),
    [
        ("factorial", " ５ ", "5"),
        ("subsets", "[1, 2, 3]", "1,2,3"),
        ("subsets", "1，2、3", "1,2,3"),
        ("permutations", "1 2  3,", "1,2,3"),
        ("subset-sum", "[3, 1]； 4", "3,1;4"),
        ("maze", "[[0, 1], [0, 0]]", "01,00"),
        ("maze", ".#\r\n..", "01,00"),
        ("sudoku", "1.....3..4.....2", "1000,0030,0400,0002"),
    ],
)
def test_an_input_as_people_type_it(name, typed, clean):
    problem = BUILT_IN.find(name)
    assert problem.read(typed).text == clean


@pytest.mark.parametrize(
    ("name", "typed", "variant", "says"),
    [
        ("factorial", "five", None, "five"),
        ("factorial", "1);print(2", None, "whole number"),
        ("hanoi", "9", None, "8"),
        ("subsets", "1,1", None, "1"),
        ("subset-sum", "1,2", None, "semicolon"),
        ("maze", "00,0", None, "Row 1"),
        ("sudoku", "1100,0000,0000,0000", None, "clashes"),
        ("queens", "6", "late", "5"),
        ("queens", "4", "best", "all, late, first"),
    ],
)
def test_a_bad_input_gets_its_reason(name, typed, variant, says):
    with pytest.raises(BadRequest, match=says):
        shipped(name, typed, variant)
