import sys
import time

started = time.time()
size = 8
rows = []


def extend(col):
    if col == size:
        print("Solution for the 8-queens problem:")
        for r in range(size):
            print("|" + "|".join("♛" if rows[c] == r else " " for c in range(size)) + "|")
        print(f"took {time.time() - started:.3f} s")
        sys.exit()
    for row in range(size):
        if all(abs(row - r) not in (0, col - c) for c, r in enumerate(rows)):
            rows.append(row)
            extend(col + 1)
            rows.pop()


extend(0)
