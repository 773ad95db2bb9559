from dataclasses import dataclass


@dataclass(eq=False)
class Tree:
    label: str
    left: object = None
    right: object = None


def mirror(tree):
    if tree:
        held = tree.left
        tree.left = mirror(tree.right)
        tree.right = mirror(held)
    return tree


top = Tree("a", Tree("b", Tree("d"), Tree("e")), Tree("c", None, Tree("f")))
mirror(top)
print(top.left.label)
