class Solution(object):
    def solveNQueens(self, n):
        out = []
        self.walk(["." * n] * n, 0, out)
        return out

    def walk(self, rows, r, out):
        if r == len(rows):
            out.append(rows)
            return
        for c in range(len(rows)):
            if self.fits(rows, r, c):
                self.walk(rows[:r] + ["." * c + "Q" + "." * (len(rows) - c - 1)] + rows[r + 1:], r + 1, out)

    def fits(self, rows, r, c):
        for above in range(r):
            if abs(rows[above].index("Q") - c) in (0, r - above):
                return False
        return True
