n = int(input("n? "))
board = [0] * n


def safe(row):
    for r in range(row):
        if abs(board[r] - board[row]) in (0, row - r):
            return False
    return True


def place(row):
    if row == n:
        print("found", board)
        return
    for col in range(n):
        board[row] = col
        print("trying", board)
        if safe(row):
            place(row + 1)


place(0)
print("left over:", board)
