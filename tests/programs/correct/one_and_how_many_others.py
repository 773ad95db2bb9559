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

n = int(input("n: "))
sols = solve(n)
print("Solution 1:")
if sols: print(sols[0])
print("There are", max(len(sols)-1,0), "other solutions")
