class Node:
    def __init__(self, value, right=None):
        self.value = value
        self.left = None
        self.right = right


def total(node):
    if node is None:
        return 0
    return total(node.left) + node.value + total(node.right)


root = Node(1, Node(2, Node(3)))
print(total(root))
