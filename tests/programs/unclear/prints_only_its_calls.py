calls = 0


def solve(n, cols):
    global calls
    calls += 1
    for c in range(n):
        if all(abs(c - q) not in (0, len(cols) - r) for r, q in enumerate(cols)):
            solve(n, cols + [c])


solve(int(input()), [])
print("calls:", calls)
