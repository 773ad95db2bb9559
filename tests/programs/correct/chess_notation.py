def solve(n, cols):
    if len(cols) == n:
        print(" and ".join("abcdefgh"[c] + str(r + 1) for r, c in enumerate(cols)))
    for c in range(n):
        if all(abs(c - q) not in (0, len(cols) - r) for r, q in enumerate(cols)):
            solve(n, cols + [c])


solve(int(input()), [])
