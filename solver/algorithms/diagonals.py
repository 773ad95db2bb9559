"""Three tables of flags say which columns and diagonals are taken, so a try scans nothing."""

from ._parts import BACKTRACK, PLACE, SOLUTION, Setup, Steps, Table

ORDER = 4


def build(n: int) -> Setup:
    def dfs(row: int) -> Steps:
        if row == n:
            solutions.append(queens[:])
            yield SOLUTION
            return
        for col in range(n):
            if (yield is_free(row, col)):
                place(row, col)
                yield PLACE
                yield dfs(row + 1)
                lift(row, col)
                yield BACKTRACK

    def is_free(row: int, col: int) -> bool:
        if cols[col]:
            return False
        if sums[row + col]:
            return False
        return not diffs[row - col]

    def place(row: int, col: int) -> None:
        queens.append(col)
        cols[col] = True
        sums[row + col] = True
        diffs[row - col] = True

    def lift(row: int, col: int) -> None:
        queens.pop()
        cols[col] = False
        sums[row + col] = False
        diffs[row - col] = False

    cols = [False] * n
    sums = [False] * (2 * n - 1)
    diffs = dict.fromkeys(range(1 - n, n), False)
    queens: list[int] = []
    solutions: list[list[int]] = []

    return Setup(
        dfs,
        solutions,
        tables=(
            Table("cols", "flags", lambda: [*cols], key=lambda row, col: col),
            Table("sums", "flags", lambda: [*sums], key=lambda row, col: row + col),
            Table("diffs", "flags", lambda: [*diffs.values()], 1 - n, lambda row, col: row - col),
        ),
    )
