import argparse


def search(n, queens):
    row = len(queens)
    if row == n:
        print(sorted(queens))
    for col in range(n if row < n else 0):
        if all(c != col and abs(r - row) != abs(c - col) for r, c in queens):
            queens.add((row, col))
            search(n, queens)
            queens.remove((row, col))


parser = argparse.ArgumentParser()
parser.add_argument("--size", type=int, default=8)
search(parser.parse_args().size, set())
