class Node:
    def __init__(self, value, left=None, right=None):
        self.value, self.left, self.right = value, left, right


def paths(node):
    if not node.left and not node.right:
        return 1
    return sum([paths(child) for child in (node.left, node.right) if child])


both = Node(4, Node(5), Node(6))
root = Node(1, Node(2, None, both), Node(3, both))
print(paths(root))
