n = int(input())
board = [[0] * n for _ in range(n)]


def solve(row):
    if row == n:
        return True
    for col in range(1, n - 1):
        if all(abs(board[r].index(1) - col) not in (0, row - r) for r in range(row)):
            board[row][col] = 1
            if solve(row + 1):
                return True
            board[row][col] = 0


solve(0)
for line in board:
    print(*line)
