def total(tree):
    if not tree:
        return 0
    return tree[0] + total(tree[1]) + total(tree[2])


numbers = [1, [2, [], [4, [], []]], [3, [5, [], []], []]]
print(total(numbers))
