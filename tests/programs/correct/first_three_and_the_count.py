n = int(input())
a = [0] * 20
used = [[0] * 40 for _ in range(3)]
total = 0


def dfs(i):
    global total
    if i > n:
        total += 1
        if total <= 3:
            print(*a[1:n + 1])
        return
    for j in range(1, n + 1):
        if not (used[0][j] or used[1][i + j] or used[2][i - j + n]):
            a[i] = j
            used[0][j] = used[1][i + j] = used[2][i - j + n] = 1
            dfs(i + 1)
            used[0][j] = used[1][i + j] = used[2][i - j + n] = 0


dfs(1)
print(total)
