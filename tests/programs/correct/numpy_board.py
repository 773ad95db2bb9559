import numpy as np


def free(board, row, col):
    n = len(board)
    return not (board[:, col].any() or board.diagonal(col - row).any()
                or np.fliplr(board).diagonal(n - 1 - col - row).any())


def solve(board, row):
    if row == len(board):
        print(board, end="\n\n")
        return
    for col in range(len(board)):
        if free(board, row, col):
            board[row, col] = 1
            solve(board, row + 1)
            board[row, col] = 0


size = int(input())
solve(np.zeros((size, size)), 0)
