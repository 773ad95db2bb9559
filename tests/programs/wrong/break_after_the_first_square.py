n = int(input())
board = [["_"] * n for _ in range(n)]


def solve(row):
    if row == n:
        print("\n".join(" ".join(line) for line in board), end="\n\n")
        return
    for col in range(n):
        if all(abs(board[r].index("Q") - col) not in (0, row - r) for r in range(row)):
            board[row][col] = "Q"
            solve(row + 1)
            board[row][col] = "_"
            break


solve(0)
