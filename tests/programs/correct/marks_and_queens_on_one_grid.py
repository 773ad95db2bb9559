N = 5
grid = [[0] * N for _ in range(N)]


def paint(row, col, old, new):
    for r in range(row + 1, N):
        for c in (col, col + r - row, col - r + row):
            if 0 <= c < N and grid[r][c] == old:
                grid[r][c] = new


def solve(row):
    if row == N:
        for line in grid:
            print(line)
        print()
        return
    for col in range(N):
        if grid[row][col] == 0:
            grid[row][col] = -1
            paint(row, col, 0, row + 1)
            solve(row + 1)
            paint(row, col, row + 1, 0)
            grid[row][col] = 0


solve(0)
