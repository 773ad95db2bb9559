"""Mirror a tree

Return a new tree, with left and right changed everywhere.
"""

from dataclasses import dataclass


@dataclass
class Tree:
    label: int
    left: "Tree | None" = None
    right: "Tree | None" = None


def labels(tree):
    return labels(tree.left) + [tree.label] + labels(tree.right) if tree else []


def mirror(tree):
    """
    >>> small = Tree(2, Tree(1), Tree(3, None, Tree(4)))
    >>> labels(mirror(small))
    [4, 3, 2, 1]
    >>> labels(small)
    [1, 2, 3, 4]
    >>> mirror(Tree(5, Tree(6)))
    Tree(label=5, left=None, right=Tree(label=6, left=None, right=None))
    >>> mirror(None)
    """
    if tree is None:
        return None
    return Tree(tree.label, mirror(tree.right), mirror(tree.left))


def grown(random, depth):
    if depth and random.random() < 0.8:
        return Tree(random.randrange(9), grown(random, depth - 1), grown(random, depth - 1))


def cases(random):
    for depth in range(2, 6):
        yield (grown(random, depth),)
