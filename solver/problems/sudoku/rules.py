"""Defines Sudoku's input, its cases, and its right answers."""

from collections.abc import Iterator
from math import isqrt
from random import Random
from typing import Any

from ...aliases import Arguments
from ...pictures.puzzles.sudoku import find_sudoku
from ...pictures.puzzles.sudoku_rules import Grid, clash, first_clash
from ...tracing.values import is_numbers
from .. import inputs
from ..problem import Flaw, Outcome, Problem

# Full; one to fill; its box alone decides; a guess must be taken back; no solution; empty.
KNOWN = (
    "1234,3412,2143,4321 0234,3412,2143,4321 1234,3412,2143,4320 1000,0030,0400,0002 "
    "0000,1000,0000,0000 0230,0000,1000,4000 1200,0030,0000,0003 0000,0000,0000,0000"
)


def _solved(given: Grid) -> Grid | None:
    grid = [row[:] for row in given]
    empty = [(r, c) for r, row in enumerate(grid) for c, digit in enumerate(row) if not digit]

    def fill(at: int) -> bool:
        if at == len(empty):
            return True
        row, col = empty[at]
        for digit in range(1, len(grid) + 1):
            grid[row][col] = digit
            if not clash(grid, row, col, digit) and fill(at + 1):
                return True
        grid[row][col] = 0
        return False

    return grid if fill(0) else None


def _judge(arguments: Arguments, outcome: Outcome, right: Any) -> Flaw | None:
    """Return the flaw of an answer.

    A solver may fill its grid in place, and return whether it could.
    """
    given, value = arguments[0], outcome.value
    if right is None:
        return None if value is None or value is False else Flaw()
    grid = outcome.arguments[0] if value is True else value
    size = len(given)
    if (
        not isinstance(grid, list)
        or len(grid) != size
        or not all(is_numbers(row) and len(row) == size for row in grid)
    ):
        return Flaw()
    pairs = [pair for rows in zip(given, grid, strict=True) for pair in zip(*rows, strict=True)]
    filled = all(1 <= digit <= size and old in (0, digit) for old, digit in pairs)
    return None if filled and not first_clash(grid) else Flaw()


def _read(text: str) -> Arguments:
    grid = inputs.grid(text, "0123456789", 9, square=True)
    size = len(grid)
    if size not in (4, 9) or len(grid[0]) != size:
        raise inputs.BadInput("sudoku-size", rows=size, cols=len(grid[0]))
    # This names a digit that is too large.
    inputs.grid(text, "0123456789"[: size + 1], 9, square=True)
    if square := first_clash(grid):
        raise inputs.BadInput(
            "sudoku-clash", row=square[0], col=square[1], digit=grid[square[0]][square[1]]
        )
    return (grid,)


def _cases(chance: Random) -> Iterator[Arguments]:
    yield from map(_read, KNOWN.split())
    for size, empty in ((4, 8), (4, 11), (9, 1), (9, 20), (9, 40)):
        side, digits = isqrt(size), chance.sample(range(1, size + 1), size)
        grid = [
            [digits[(r * side + r // side + c) % size] for c in range(size)] for r in range(size)
        ]
        for at in chance.sample(range(size * size), empty):
            grid[at // size][at % size] = 0
        yield (grid,)
    yield _read("0" * 81)  # in a small grid, a box that is not tested mostly comes right by itself


PROBLEM = Problem(
    "solve_sudoku",
    "grid",
    read=_read,
    write=lambda arguments: inputs.write_grid(arguments[0]),
    cases=_cases,
    answer=_solved,
    judge=_judge,
    scene=find_sudoku,
)
