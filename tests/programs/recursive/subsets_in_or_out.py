def decide(items, i, chosen, found):
    if i == len(items):
        found.append(chosen[:])
        return
    chosen.append(items[i])
    decide(items, i + 1, chosen, found)
    chosen.pop()
    decide(items, i + 1, chosen, found)


found = []
decide(["a", "b", "c"], 0, [], found)
print(found)
