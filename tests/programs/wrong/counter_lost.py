def solve(n, cols, count):
    if len(cols) == n:
        count += 1
    for c in range(n):
        if all(abs(c - q) not in (0, len(cols) - r) for r, q in enumerate(cols)):
            solve(n, cols + [c], count)
    return count


print("Number of solutions:", solve(8, [], 0))
