n = int(input())
a = [0] * 100; b = [0] * 100; c = [0] * 100; d = [0] * 100
total = 0
def dfs(i):
    global total
    if i > n:
        total += 1
        if total <= 3:
            print(*a[1:n+1])
        return
    for j in range(1, n):
        if not b[j] and not c[i+j] and not d[i-j+n]:
            a[i] = j
            b[j] = c[i+j] = d[i-j+n] = 1
            dfs(i + 1)
            b[j] = c[i+j] = d[i-j+n] = 0
dfs(1)
print(total)
