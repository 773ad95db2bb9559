grid = [[1, 0, 0, 0], [0, 0, 3, 0], [0, 4, 0, 0], [0, 0, 0, 2]]


def fits(r, c, digit):
    box = [grid[r // 2 * 2 + i][c // 2 * 2 + j] for i in (0, 1) for j in (0, 1)]
    return digit not in grid[r] + [row[c] for row in grid] + box


def solve():
    for r in range(4):
        for c in range(4):
            if grid[r][c] == 0:
                for digit in range(1, 5):
                    if fits(r, c, digit):
                        grid[r][c] = digit
                        if solve():
                            return True
                        grid[r][c] = 0
                return False
    return True


print(solve(), grid)
