"""Finds the digits that clash in a Sudoku's grid."""

from math import isqrt
from typing import Literal, TypeAlias

from ...aliases import Square

Grid: TypeAlias = list[list[int]]


def clash(
    grid: Grid, row: int, col: int, digit: int
) -> tuple[Square, Literal["row", "column", "box"]] | None:
    """Return another square with this digit, and whether it shares a row, column or box."""
    side = isqrt(len(grid))
    for r, line in enumerate(grid):
        for c, other in enumerate(line):
            if other == digit and (r, c) != (row, col):
                if r == row or c == col:
                    return (r, c), "row" if r == row else "column"
                if (r // side, c // side) == (row // side, col // side):
                    return (r, c), "box"
    return None


def first_clash(grid: Grid) -> Square | None:
    squares = ((r, c) for r, line in enumerate(grid) for c, digit in enumerate(line) if digit)
    return next(((r, c) for r, c in squares if clash(grid, r, c, grid[r][c])), None)
