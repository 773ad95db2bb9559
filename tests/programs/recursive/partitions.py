def partitions(n, largest, parts):
    if n == 0:
        print(parts)
        return 1
    return sum(partitions(n - k, k, parts + [k]) for k in range(min(n, largest), 0, -1))


print(partitions(5, 5, []))
