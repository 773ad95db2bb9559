def queens(n):
    at, found = [None] * n, []

    def fill(row):
        if row < 0:
            found.append(dict(enumerate(at)))
            return
        for col in reversed(range(n)):
            if all(abs(at[r] - col) not in (0, r - row) for r in range(row + 1, n)):
                at[row] = col
                fill(row - 1)

    fill(n - 1)
    return found
