def solve(n, row):
    if row == n:
        return 1
    return solve(n, row)


print(solve(int(input()), 0))
