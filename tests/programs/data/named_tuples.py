from collections import namedtuple

Tree = namedtuple("Tree", "left value right")


def insert(tree, value):
    if tree is None:
        return Tree(None, value, None)
    if value < tree.value:
        return Tree(insert(tree.left, value), tree.value, tree.right)
    return Tree(tree.left, tree.value, insert(tree.right, value))


root = None
for number in (5, 2, 8, 3):
    root = insert(root, number)
print(root.left.right.value)
