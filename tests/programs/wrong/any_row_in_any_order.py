def solve(n, queens):
    if len(queens) == n:
        return 1
    total = 0
    for row in range(n):
        for col in range(n):
            if all(r != row and abs(c - col) not in (0, abs(r - row)) for r, c in queens):
                queens.append((row, col))
                total += solve(n, queens)
                queens.pop()
    return total


print(solve(int(input()), []))
