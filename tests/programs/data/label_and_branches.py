def count_leaves(t):
    if not t[1:]:
        return 1
    return sum([count_leaves(branch) for branch in t[1:]])


family = [3, [1], [2, [7], [8], [9]]]
print(count_leaves(family))
