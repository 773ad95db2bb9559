def solve(n, cols):
    if len(cols) == n:
        return [cols]
    safe = [c for c in range(n) if all(abs(c - q) not in (0, len(cols) - r) for r, q in enumerate(cols))]
    return [found for c in safe for found in solve(n, cols + [c])]


for board in solve(int(input()), [])[:3]:
    print(board)
