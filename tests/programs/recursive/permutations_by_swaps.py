def permute(items, k, found):
    if k == len(items):
        found.append(tuple(items))
    for i in range(k, len(items)):
        items[k], items[i] = items[i], items[k]
        permute(items, k + 1, found)
        items[k], items[i] = items[i], items[k]
    return len(found)


print(permute([0, 1, 2], 0, []))
