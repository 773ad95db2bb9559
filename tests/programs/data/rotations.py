class Node:
    def __init__(self, key):
        self.key, self.height = key, 1
        self.left = None
        self.right = None


def height(node):
    return node.height if node else 0


def rotate_left(node):
    child = node.right
    inner = child.left
    child.left = node
    node.right = inner
    for one in (node, child):
        one.height = 1 + max(height(one.left), height(one.right))
    return child


def insert(node, key):
    if not node:
        return Node(key)
    node.right = insert(node.right, key)
    node.height = 1 + max(height(node.left), height(node.right))
    if height(node.right) - height(node.left) > 1:
        return rotate_left(node)
    return node


root = None
for key in range(1, 8):
    root = insert(root, key)
print(root.key)
