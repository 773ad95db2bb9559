def is_safe(queens, row, col):
    for r in range(row):
        if queens[r] == col or abs(queens[r] - col) == row - r:
            return False
    return True

def solve(n):
    solutions = []
    queens = [-1] * n
    def backtrack(row):
        if row == n:
            solutions.append(queens[:])
            return
        for col in range(n):
            if is_safe(queens, row, col):
                queens[row] = col
                backtrack(row + 1)
                queens[row] = -1
    backtrack(0)
    return solutions

n = int(input("Enter the number of queens: "))
sols = solve(n)
if not sols:
    print("No solution")
else:
    for r, c in enumerate(sols[0]):
        print(f"Queen {r+1} is at row {r+1}, column {c+1}")
