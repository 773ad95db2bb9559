def tree(label, branches=()):
    return [label, *branches]


def count_leaves(t):
    if not t[1:]:
        return 1
    return sum([count_leaves(branch) for branch in t[1:]])


family = tree(3, [tree(1), tree(2, [tree(7), tree(8), tree(9)])])
print(count_leaves(family))
