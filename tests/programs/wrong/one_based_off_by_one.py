n = int(input())
x = [0] * (n + 1)


def place(k):
    for i in range(1, n + 1):
        x[k] = i
        if all(x[j] != i and abs(x[j] - i) != k - j for j in range(2, k)):
            if k == n:
                print(x[1:])
            else:
                place(k + 1)


place(1)
