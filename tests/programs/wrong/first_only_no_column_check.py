N = 4


def safe(board, row, col):
    return not any(board[r][c] and abs(c - col) == row - r for r in range(row) for c in range(N))


def solve(board, row):
    if row == N:
        return True
    for col in range(N):
        if safe(board, row, col):
            board[row][col] = 1
            if solve(board, row + 1):
                return True
            board[row][col] = 0
    return False


board = [[0] * N for _ in range(N)]
if solve(board, 0):
    for line in board:
        print(line)
