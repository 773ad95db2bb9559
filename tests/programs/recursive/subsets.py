def subsets(items):
    found, chosen = [], []

    def extend(start):
        found.append(chosen[:])
        for i in range(start, len(items)):
            chosen.append(items[i])
            extend(i + 1)
            chosen.pop()

    extend(0)
    return found


print(subsets([1, 2, 3]))
