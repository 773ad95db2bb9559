class Node:
    __slots__ = ("key", "left", "right")

    def __init__(self, key):
        self.key = key
        self.left = self.right = None


class Tree:
    def __init__(self):
        self.root = None

    def insert(self, node, key):
        if node is None:
            return Node(key)
        if key < node.key:
            node.left = self.insert(node.left, key)
        else:
            node.right = self.insert(node.right, key)
        return node

    def delete(self, node, key):
        if key < node.key:
            node.left = self.delete(node.left, key)
        elif key > node.key:
            node.right = self.delete(node.right, key)
        elif not node.left or not node.right:
            return node.left or node.right
        else:
            least = node.right
            while least.left:
                least = least.left
            node.key = least.key
            node.right = self.delete(node.right, least.key)
        return node


tree = Tree()
for key in (50, 30, 70, 20, 40, 60, 80, 65):
    tree.root = tree.insert(tree.root, key)
tree.root = tree.delete(tree.root, 50)
print(tree.root.key)
