"""A square belongs to the queen that marked it first, and backtracking frees only her squares."""

from ._parts import BACKTRACK, MARK, PLACE, SOLUTION, Setup, Steps

ORDER = 1


def build(n: int) -> Setup:
    def set_queen(row: int) -> Steps:
        if row == n:
            solutions.append(queens[:])
            yield SOLUTION
            return
        for col in range(n):
            if (yield owner[row][col] == FREE):
                place(row, col)
                yield PLACE
                mark(row, col)
                yield MARK
                yield set_queen(row + 1)
                release(row)
                yield BACKTRACK

    def place(row: int, col: int) -> None:
        queens.append(col)
        owner[row][col] = row

    def mark(row: int, col: int) -> None:
        for r in range(n):
            for c in range(n):
                if owner[r][c] != FREE:
                    continue
                if r == row or c == col:
                    owner[r][c] = row
                if abs(r - row) == abs(c - col):
                    owner[r][c] = row

    def release(row: int) -> None:
        queens.pop()
        for r in range(n):
            for c in range(n):
                if owner[r][c] == row:
                    owner[r][c] = FREE

    FREE = -1
    owner = [[FREE] * n for _ in range(n)]
    queens: list[int] = []
    solutions: list[list[int]] = []

    return Setup(set_queen, solutions, owners=owner)
