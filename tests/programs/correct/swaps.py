def n_queens(n):
    order = list(range(n))
    found = []

    def permute(k):
        if k == n:
            found.append(tuple(order))
        for i in range(k, n):
            order[k], order[i] = order[i], order[k]
            if all(abs(order[k] - order[j]) != k - j for j in range(k)):
                permute(k + 1)
            order[k], order[i] = order[i], order[k]

    permute(0)
    return found
