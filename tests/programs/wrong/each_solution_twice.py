def queens(n):
    found = []

    def solve(cols):
        if len(cols) == n:
            found.append(cols)
            return
        for c in list(range(n)) + [1]:
            if all(abs(c - q) not in (0, len(cols) - r) for r, q in enumerate(cols)):
                solve(cols + [c])

    solve([])
    return found
