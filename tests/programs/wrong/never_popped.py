class Queens:
    def __init__(self, n):
        self.n = n
        self.path = []
        self.count = 0

    def solve(self):
        self.step(0)
        return self.count

    def step(self, row):
        if row == self.n:
            self.count += 1
            return
        for col in range(self.n):
            if all(abs(col - c) not in (0, row - r) for r, c in enumerate(self.path)):
                self.path.append(col)
                self.step(row + 1)
