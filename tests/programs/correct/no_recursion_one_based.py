def place(k):
    for i in range(1, k):
        if x[i] == x[k] or abs(x[i] - x[k]) == k - i:
            return False
    return True
n = int(input("请输入皇后个数："))
x = [0] * (n + 1)
k = 1
s = 0
while k > 0:
    x[k] += 1
    while x[k] <= n and not place(k):
        x[k] += 1
    if x[k] <= n:
        if k == n:
            s += 1
            print("第%d种解法:" % s, x[1:])
        else:
            k += 1
            x[k] = 0
    else:
        k -= 1
print("%d皇后问题共有%d种解法" % (n, s))
