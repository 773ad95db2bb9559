N = 6
first = int(input("Column of the first queen: "))


def count(cols):
    if len(cols) == N:
        return 1
    return sum(count(cols + [c]) for c in range(N)
               if all(abs(c - q) not in (0, len(cols) - r) for r, q in enumerate(cols)))


print(count([first]))
