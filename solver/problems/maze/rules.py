"""Defines the maze's input, its cases, and its right answers."""

from collections import deque
from collections.abc import Iterator
from itertools import pairwise
from random import Random
from typing import Any

from ...aliases import Arguments
from ...pictures.puzzles.maze import find_maze
from ...tracing.values import is_numbers
from .. import inputs
from ..problem import Flaw, Outcome, Problem

# Each needs something new: no way in, no way out, a dead end, a step to the left, a step up.
KNOWN = """
0 1 00 0,0 01 10 00,00 01,00 01,10 000,011,000 001,100,110 000,010,001
000,110,000,011,000 01000,01010,00010
"""


def _shortest_way(grid: list[list[int]]) -> list[list[int]] | None:
    rows, cols = len(grid), len(grid[0])
    ways, seen = deque([[[0, 0]]] if not grid[0][0] else []), {(0, 0)}
    while ways:
        way = ways.popleft()
        row, col = way[-1]
        if (row, col) == (rows - 1, cols - 1):
            return way
        for r, c in ((row, col + 1), (row + 1, col), (row, col - 1), (row - 1, col)):
            if 0 <= r < rows and 0 <= c < cols and not grid[r][c] and (r, c) not in seen:
                seen.add((r, c))
                ways.append([*way, [r, c]])
    return None


def _judge(arguments: Arguments, outcome: Outcome, right: Any) -> Flaw | None:
    grid, way = arguments[0], outcome.value
    if right is None or not isinstance(way, list) or not way:
        return None if way is right else Flaw()
    free = [[r, c] for r, row in enumerate(grid) for c, wall in enumerate(row) if not wall]
    for at, square in enumerate(way):
        if not is_numbers(square) or square not in free:
            return Flaw("extra", square)
        if square in way[:at]:
            return Flaw("twice", square)
    joined = all(abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1 for a, b in pairwise(way))
    return None if joined and (way[0], way[-1]) == (right[0], right[-1]) else Flaw()


def _read(text: str) -> Arguments:
    return (inputs.grid(text.replace("#", "1"), "01", 12),)


def _cases(chance: Random) -> Iterator[Arguments]:
    yield from map(_read, KNOWN.split())
    for rows, cols in ((4, 4), (4, 5), (5, 4), (5, 5), (5, 5), (5, 6)):
        grid = [[int(chance.random() < 0.3) for _ in range(cols)] for _ in range(rows)]
        grid[0][0] = grid[-1][-1] = 0
        yield (grid,)


PROBLEM = Problem(
    "solve_maze",
    "grid",
    read=_read,
    write=lambda arguments: inputs.write_grid(arguments[0]),
    cases=_cases,
    answer=_shortest_way,
    judge=_judge,
    scene=find_maze,
)
