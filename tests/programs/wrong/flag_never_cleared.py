n = int(input())
cols, sums, diffs = set(), set(), set()


def count(row):
    if row == n:
        return 1
    total = 0
    for col in range(n):
        if col not in cols and row + col not in sums and row - col not in diffs:
            cols.add(col), sums.add(row + col), diffs.add(row - col)
            total += count(row + 1)
            cols.remove(col), sums.remove(row + col)
    return total


print("There are", count(0), "solutions")
