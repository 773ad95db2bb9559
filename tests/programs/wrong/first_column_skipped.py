import sys


def queens(n, cols=()):
    if len(cols) == n:
        yield cols
        return
    for c in range(0 if cols else 1, n):
        if all(abs(c - q) not in (0, len(cols) - r) for r, q in enumerate(cols)):
            yield from queens(n, cols + (c,))


for solution in queens(int(sys.argv[1])):
    print(*solution)
