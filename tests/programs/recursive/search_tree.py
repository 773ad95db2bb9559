class Node:
    def __init__(self, key):
        self.key = key
        self.left = self.right = None

    def insert(self, key):
        side = "left" if key < self.key else "right"
        if getattr(self, side):
            getattr(self, side).insert(key)
        elif side == "left":
            self.left = Node(key)
        else:
            self.right = Node(key)


def height(node):
    return 0 if node is None else 1 + max(height(node.left), height(node.right))


root = Node(5)
for key in (3, 8, 4):
    root.insert(key)
print(height(root))
