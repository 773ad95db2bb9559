class Node:
    def __init__(self, value, left=None, right=None):
        self.value, self.left, self.right = value, left, right


def height(node):
    if node is None:
        return 0
    return 1 + max(height(node.left), height(node.right))


root = Node(8, Node(3, Node(1), Node(6, Node(4), Node(7))), Node(10, None, Node(14)))
print(height(root))
