def queens(n):
    x = [-1] * n
    k = 0
    total = 0
    while k >= 0:
        x[k] += 1
        if x[k] == n:
            x[k] = -1
            k -= 1
        elif all(x[i] != x[k] and abs(x[i] - x[k]) != k - i for i in range(k)):
            if k == n - 1:
                total += 1
            else:
                k += 1
    return total
