import sys

n = int(sys.argv[1])


def count(cols):
    if len(cols) == n:
        print(cols)
        return 1
    return sum(count(cols + [c]) for c in range(n)
               if all(abs(c - q) not in (0, len(cols) - r) for r, q in enumerate(cols)))


half = sum(count([c]) for c in range(n // 2))
print("total:", 2 * half + (count([n // 2]) if n % 2 else 0))
