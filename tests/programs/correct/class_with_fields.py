class Puzzle:
    def __init__(self, size):
        self.size = size
        self.spots = [-1] * size
        self.solutions = 0
        self.steps = 0

    def attacked(self, row, col):
        return any(self.spots[r] in (col, col - row + r, col + row - r) for r in range(row))

    def put(self, row=0):
        self.steps += 1
        if row == self.size:
            self.solutions += 1
            self.show()
            return
        for col in range(self.size):
            if not self.attacked(row, col):
                self.spots[row] = col
                self.put(row + 1)

    def show(self):
        print(f"Solution {self.solutions}:")
        for row in range(self.size):
            for col in range(self.size):
                if self.spots[row] == col:
                    print("Q", end=" ")
                else:
                    print(".", end=" ")
            print()
        print("-" * self.size)


puzzle = Puzzle(int(input("Board size (4-12): ")))
puzzle.put()
print("Found", puzzle.solutions, "solutions in", puzzle.steps, "steps")
