"""Places the nodes of a structure, in columns and rows: as a tree, as chains, or on a circle."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

Places: TypeAlias = dict[int, tuple[float, float]]

LONGEST_ROW = 8  # nodes of a chain


@dataclass
class Forest:
    """Holds the links that a layout follows, among which each node has at most one parent."""

    parents: dict[int, tuple[int, int]] = field(default_factory=dict)  # each with the side
    children: dict[int, list[int]] = field(default_factory=dict)  # of every node

    def attach(self, child: int, parent: int, side: int) -> None:
        self.parents[child] = parent, side
        self.children.setdefault(parent, []).append(child)
        self.children.setdefault(child, [])

    def is_above(self, node: int, other: int) -> bool:
        """Return whether `node` is `other` or an ancestor of `other`."""
        while other != node and other in self.parents:
            other = self.parents[other][0]
        return other == node

    def joined(self, later: "Forest") -> "Forest | None":
        """Return a forest with the links of both forests, unless they contradict each other."""
        both = Forest(dict(self.parents), {node: all[:] for node, all in self.children.items()})
        for parent, children in later.children.items():
            own, after = both.children.setdefault(parent, []), 0
            for child in children:
                place = later.parents[child]
                if child not in both.parents:
                    is_taken = place[1] and any(both.parents[child] == place for child in own)
                    if is_taken or both.is_above(child, parent):
                        return None
                    both.parents[child] = place
                    own.insert(len(own) if place[1] > 0 else after, child)
                if both.parents[child] != place or own.index(child) < after:
                    return None
                after = own.index(child) + 1
        return both


def as_trees(forest: Forest) -> Places:
    """Put each parent over its children, and each subtree as near its neighbour as it can be."""
    shifts: dict[int, float] = {}  # of each node from its parent

    def packed(nodes: Sequence[int], gap: float) -> list[tuple[float, float]]:
        """Return the left and right edge of each level, for some subtrees side by side."""
        edges: list[tuple[float, float]] = []
        for node in nodes:
            own = outline_of(node)
            room = (right - left + gap for (_, right), (left, _) in zip(edges, own, strict=False))
            shifts[node] = shift = max(room, default=0)
            moved = [(left + shift, right + shift) for left, right in own]
            shared = [(old[0], new[1]) for old, new in zip(edges, moved, strict=False)]
            edges = shared + edges[len(shared) :] + moved[len(shared) :]
        return edges

    def outline_of(node: int) -> list[tuple[float, float]]:
        children = forest.children[node]
        edges = packed(children, 1)
        middle = shifts[children[-1]] / 2 if children else 0
        if len(children) == 1:
            middle -= forest.parents[children[0]][1] / 2
        for child in children:
            shifts[child] -= middle
        return [(0, 0), *((left - middle, right - middle) for left, right in edges)]

    roots = [node for node in forest.children if node not in forest.parents]
    packed(roots, 1.5)
    places: Places = {root: (shifts[root], 0) for root in roots}
    for node in (waiting := roots):
        x, y = places[node]
        places |= {child: (x + shifts[child], y + 1) for child in forest.children[node]}
        waiting += forest.children[node]
    left = min((x for x, _ in places.values()), default=0)
    return {node: (x - left, y) for node, (x, y) in places.items()}


def as_chains(nodes: Iterable[int], links: Iterable[tuple[int, int]]) -> Places:
    """Give each linked list a row, ordered by its first links. Later links move no node."""
    rows = {node: [node] for node in nodes}
    sources, targets = set[int](), set[int]()
    for source, target in links:
        row, other = rows[source], rows[target]
        is_new = row is not other and target not in targets and other[0] == target
        if is_new and (len(other) == 1 or (source not in sources and row[-1] == source)):
            at = row.index(source) + 1
            row[at:at] = other
            rows |= dict.fromkeys(other, row)
        sources.add(source)
        targets.add(target)
    every = [row for node, row in rows.items() if row[0] == node]
    lone = [row[0] for row in every if len(row) == 1]
    lines: list[list[int]] = []
    for row in [*sorted((group for group in every if len(group) > 1), key=min), lone]:
        width = math.ceil(len(row) / math.ceil(len(row) / LONGEST_ROW)) if row else 1
        lines += [row[at : at + width] for at in range(0, len(row), width)]
    return {node: (x, y) for y, line in enumerate(lines) for x, node in enumerate(line)}


def as_circle(nodes: Sequence[int]) -> Places:
    """Place the nodes on an ellipse, where no straight link passes through a third node."""
    radius = max(1.2, len(nodes) * 0.2)
    angles = (math.tau * at / len(nodes) for at in range(len(nodes)))
    return {
        node: (
            round(1.8 * radius * (1 - math.cos(angle)), 2),
            round(radius * (1 - math.sin(angle)), 2),
        )
        for node, angle in zip(nodes, angles, strict=True)
    }
