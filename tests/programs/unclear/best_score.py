def is_safe(queens, row, col):
    for r in range(row):
        if queens[r] == col or abs(queens[r] - col) == row - r:
            return False
    return True

def solve(n):
    solutions = []
    queens = [-1] * n
    def backtrack(row):
        if row == n:
            solutions.append(queens[:])
            return
        for col in range(n):
            if is_safe(queens, row, col):
                queens[row] = col
                backtrack(row + 1)
                queens[row] = -1
    backtrack(0)
    return solutions

import random
n = 8
w = [[r*8+c+1 for c in range(8)] for r in range(8)]
print(max(sum(w[r][c] for r,c in enumerate(s)) for s in solve(n)))
