"""One list: index = row, value = column. It is written before the test, and never undone."""

from ._parts import BACKTRACK, PLACE, SOLUTION, Setup, Steps, Table

ORDER = 3


def build(n: int) -> Setup:
    def dfs(row: int) -> Steps:
        if row == n:
            solutions.append(queens[:])
            yield SOLUTION
            return
        for col in range(n):
            queens[row] = col
            if (yield check(row)):
                # the entry stays
                yield PLACE
                yield dfs(row + 1)
                # nothing to undo
                yield BACKTRACK

    def check(row: int) -> bool:
        col = queens[row]
        for r in range(row):
            if queens[r] == col:
                return False
            if r + queens[r] == row + col:
                return False
            if r - queens[r] == row - col:
                return False
        return True

    queens = [-1] * n
    solutions: list[list[int]] = []

    return Setup(
        dfs,
        solutions,
        tables=(Table("queens", "rows", queens.copy),),
        leftovers=lambda rows: _finish_loops(queens, rows),
    )


def _finish_loops(queens: list[int], rows: range) -> None:
    for row in rows:
        queens[row] = len(queens) - 1
