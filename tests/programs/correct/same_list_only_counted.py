def solve(n, path, found):
    if len(path) == n:
        found.append(path)
    for col in range(n):
        if all(abs(col - c) not in (0, len(path) - r) for r, c in enumerate(path)):
            path.append(col)
            solve(n, path, found)
            path.pop()
    return found


print(len(solve(6, [], [])))
