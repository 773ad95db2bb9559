"""A grid of 0 and 1. Each try scans the rows above for a queen that attacks the square."""

from itertools import chain

from ._parts import BACKTRACK, PLACE, SOLUTION, Setup, Steps, Table

ORDER = 2


def build(n: int) -> Setup:
    def dfs(row: int) -> Steps:
        if row == n:
            solutions.append(columns())
            yield SOLUTION
            return
        for col in range(n):
            if (yield check(row, col)):
                grid[row][col] = 1
                yield PLACE
                yield dfs(row + 1)
                grid[row][col] = 0
                yield BACKTRACK

    def check(row: int, col: int) -> bool:
        for r in range(row):
            for c in range(n):
                if grid[r][c] == 1:
                    if c == col:
                        return False
                    if r + c == row + col:
                        return False
                    if r - c == row - col:
                        return False
        return True

    def columns() -> list[int]:
        return [line.index(1) for line in grid]

    grid = [[0] * n for _ in range(n)]
    solutions: list[list[int]] = []

    return Setup(dfs, solutions, tables=(Table("grid", "grid", lambda: list(chain(*grid))),))
