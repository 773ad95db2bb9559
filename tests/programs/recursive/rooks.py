def rooks(n, columns):
    if len(columns) == n:
        return 1
    return sum(rooks(n, columns + [col]) for col in range(n) if col not in columns)


print(rooks(4, []))
