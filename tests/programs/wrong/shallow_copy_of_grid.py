class Solution:
    def solveNQueens(self, n: int) -> List[List[str]]:
        grid, found = [["."] * n for _ in range(n)], []

        def go(r):
            if r == n:
                found.append(grid[:])
                return
            for c in range(n):
                if all(abs(grid[i].index("Q") - c) not in (0, r - i) for i in range(r)):
                    grid[r][c] = "Q"
                    go(r + 1)
                    grid[r][c] = "."

        go(0)
        return [["".join(row) for row in board] for board in found]
