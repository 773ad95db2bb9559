n = int(input())
order, used = [], [False] * n


def extend():
    if len(order) == n:
        print(order)
        return
    for k in range(n):
        if not used[k]:
            used[k] = True
            order.append(k)
            extend()
            order.pop()
            used[k] = False


extend()
