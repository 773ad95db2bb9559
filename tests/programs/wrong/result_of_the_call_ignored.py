def solve(board, col, n):
    if col == n:
        return True
    for row in range(n):
        if all(abs(row - board[c]) not in (0, col - c) for c in range(col)):
            board[col] = row
            if solve(board, col + 1, n):
                return True
            return False
    return False


n = int(input())
board = [-1] * n
print(board if solve(board, 0, n) else "No solution")
