"""Decides where a structure's nodes are at each step, so that they move as seldom as they can.

A small structure is planned for the whole run. Its nodes keep their places until a change, such as
a rotation, is complete and no longer fits them. Of a large one, a part is laid out when it is asked
for.
"""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import islice
from typing import NamedTuple

from .graph import Graph, Link
from .layout import LONGEST_ROW, Forest, Places, as_chains, as_circle, as_trees

MOST_WHOLE = 64  # nodes
MOST_PLANNED_CHANGES = 2500
MOST_IN_PART, LEVELS_IN_PART = 31, 5
STRIDE, CHAIN_STRIDE = 3, 5  # levels that a call goes down before the part that is drawn moves


class Layout(NamedTuple):
    places: Places
    parents: dict[int, tuple[int, int]]  # the links that are drawn as the branches of a tree


class Span(NamedTuple):
    """Holds a forward link, and the first and last steps at which it exists."""

    source: int
    link: Link
    first: int
    last: int


class LayoutPlan:
    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self._births = sorted(steps[0] for steps in graph.steps.values())
        self._deaths = sorted(graph.last.values())
        self.incoming: dict[int, list[Span]] = defaultdict(list)
        for span in sorted(self._spans(), key=lambda span: span.first):
            self.incoming[span.link.target].append(span)
        changes = {step for steps in graph.steps.values() for step in steps}
        self.changes = sorted(changes | {step + 1 for step in self._deaths})
        self.is_whole = max(map(self.count, self._births)) <= MOST_WHOLE
        self.shape = "chain" if graph.is_chain else "graph" if self._is_tangled() else "tree"
        self._starts: list[int] = []
        self.layouts: list[Layout] = []
        if self.is_whole and len(self.changes) <= MOST_PLANNED_CHANGES:
            for start, layout in self._trees() if self.shape == "tree" else self._eras():
                self._starts.append(start)
                self.layouts.append(layout)
        self._part = lru_cache(maxsize=32)(self._lay_out_part)

    def count(self, step: int) -> int:
        return bisect_right(self._births, step) - bisect_left(self._deaths, step)

    def at(self, step: int, focus: int) -> Layout:
        """Return a layout with all nodes of a step, or with those around the `focus`."""
        if self.layouts:
            return self.layouts[max(0, bisect_right(self._starts, step) - 1)]
        change = self.changes[max(0, bisect_right(self.changes, step) - 1)]
        return self._part(
            change, self._top_for(focus, step) if self.count(step) > MOST_WHOLE else ()
        )

    def parent_of(self, node: int, step: int) -> int:
        spans = (span for span in self.incoming.get(node, ()) if span.first <= step <= span.last)
        return next((span.source for span in spans), 0)

    def _spans(self) -> Iterator[Span]:
        graph = self._graph
        for source, views in graph.views.items():
            since: dict[tuple[int, int], tuple[Link, int]] = {}
            for step, view in zip(graph.steps[source], views, strict=True):
                now = {
                    (link.target, link.side): link
                    for link in view.forward
                    if link.target in graph.steps
                }
                for key in since.keys() - now.keys():
                    yield Span(source, *since.pop(key), min(step - 1, graph.last[source]))
                since = {key: (link, step) for key, link in now.items()} | since
            yield from (Span(source, *pair, graph.last[source]) for pair in since.values())

    def _existing(self, step: int) -> list[int]:
        return [node for node in self._graph.steps if self._graph.exists(node, step)]

    def _is_tangled(self) -> bool:
        """Return whether many nodes have several parents, at the step with the most nodes."""
        step = max(reversed(self.changes), key=self.count)
        step = min([self._graph.last[node] for node in self._existing(step)])
        spans = [
            [span for span in all if span.first <= step <= span.last]
            for all in self.incoming.values()
        ]
        has_sides = any(span.link.side for all in spans for span in all)
        extra = sum(map(len, spans)) - self.count(step) + 1
        return not has_sides and extra > max(1, self.count(step) / 5)

    def _eras(self) -> Iterator[tuple[int, Layout]]:
        """Yield one layout for each unbroken stretch of steps in which there are nodes."""
        graph, eras, end = self._graph, list[list[int]](), -1
        for node in sorted(graph.steps, key=lambda node: graph.steps[node][0]):
            born = graph.steps[node][0]
            if born > end:
                eras.append([])
            elif len(eras[-1]) >= MOST_WHOLE + LONGEST_ROW:
                eras.append([node for node in eras[-1] if graph.last[node] >= born])
                eras[-1].insert(0, node)
                continue
            eras[-1].append(node)
            end = max(end, graph.last[node])
        for era in eras:
            yield graph.steps[era[0]][0], self._in_order(era, None)

    def _in_order(self, nodes: list[int], step: int | None) -> Layout:
        """Lay out chains or a circle, by the links at `step`, or with no step by all links."""
        spans = (
            span for node in nodes for span in self.incoming.get(node, ()) if span.source in nodes
        )
        kept = [span for span in spans if step is None or span.first <= step <= span.last]
        links = [
            (span.source, span.link.target) for span in sorted(kept, key=lambda span: span.first)
        ]
        return Layout(as_chains(nodes, links) if self.shape == "chain" else as_circle(nodes), {})

    def _trees(self) -> Iterator[tuple[int, Layout]]:
        start, whole = 0, Forest()
        for step in self.changes:
            if not (nodes := self._existing(step)):
                continue
            forest, is_settled = self._forest(nodes, step)
            is_related = any(node in whole.children for node in nodes) or not whole.children
            joined = whole.joined(forest) if is_related else None
            if joined and len(joined.children) <= min(MOST_WHOLE, 2 * len(nodes)) + LONGEST_ROW:
                whole = joined
            elif is_settled or not is_related or not whole.children.keys() >= set(nodes):
                yield start, Layout(as_trees(whole), whole.parents)
                start, whole = step, forest
        yield start, Layout(as_trees(whole), whole.parents)

    def _forest(self, nodes: list[int], step: int) -> tuple[Forest, bool]:
        """Return the tree of each node's oldest link, and whether no change is half done."""
        forest, is_settled = Forest({}, {node: [] for node in nodes}), True
        spans = []
        for node in nodes:
            every = [span for span in self.incoming.get(node, ()) if span.last >= step]
            spans += (
                now := [
                    span for span in every if span.first <= step and span.source in forest.children
                ]
            )
            is_between = every and not now and self.incoming[node][0].first <= step
            is_settled &= not is_between
        for source, link, _, last in sorted(spans, key=lambda span: span.first):
            if link.target in forest.parents or forest.is_above(link.target, source):
                rivals = (span for span in spans if span.link.target in (link.target, source))
                end = min(self._graph.last[source], self._graph.last[link.target])
                is_settled &= last >= end and all(rival.last >= end for rival in rivals)
            else:
                forest.attach(link.target, source, link.side)
        for node, children in forest.children.items():
            links = sorted(self._graph.at(node, step).forward, key=lambda link: link.side)
            own = (
                link.target
                for link in links
                if forest.parents.get(link.target) == (node, link.side)
            )
            children[:] = dict.fromkeys(own)
        return forest, is_settled

    @cached_property
    def _levels(self) -> dict[int, int]:
        """Return how far below a root each node is, going by its first parent."""
        levels: dict[int, int] = {}
        for node in self._graph.steps:
            way: dict[int, None] = {}
            while node not in levels and node not in way:
                way[node] = None
                node = self.incoming[node][0].source if self.incoming.get(node) else node
            levels |= {
                ancestor: at for at, ancestor in enumerate(reversed(way), levels.get(node, -1) + 1)
            }
        return levels

    @cached_property
    def _from_the_top(self) -> list[int]:
        return sorted(self._graph.steps, key=self._levels.__getitem__)

    def _top_for(self, focus: int, step: int) -> tuple[int, ...]:
        """Return the nodes from the top of the drawn part of the tree down to the `focus`."""
        stride = CHAIN_STRIDE if self.shape == "chain" else STRIDE
        if not self._graph.exists(focus, step):
            focus = next(node for node in self._from_the_top if self._graph.exists(node, step))
        way = [focus]
        while len(way) <= stride and (parent := self.parent_of(way[0], step)) and parent not in way:
            way.insert(0, parent)
            if self._levels[parent] % stride == 0:
                break
        # Near the leaves there is room for more of the way down.
        levels = LONGEST_ROW if self.shape == "chain" else LEVELS_IN_PART
        for _ in range(levels - self._height(way[0], step, levels)):
            if (parent := self.parent_of(way[0], step)) and parent not in way:
                way.insert(0, parent)
        return tuple(way)

    def _height(self, top: int, step: int, most: int) -> int:
        level, height = [top], 0
        while level and height < most:
            links = (
                link for node in level[:MOST_IN_PART] for link in self._graph.at(node, step).forward
            )
            level, height = (
                [link.target for link in links if link.target in self._graph.steps],
                height + 1,
            )
        return height

    def _lay_out_part(self, step: int, way: tuple[int, ...]) -> Layout:
        graph = self._graph
        nodes = [*way] or self._existing(step)
        level, seen = nodes[:1] if way else [], set(way[:1])
        most = (
            LONGEST_ROW if self.shape == "chain" else MOST_IN_PART // (1 + (self.shape == "graph"))
        )
        for _ in range(LONGEST_ROW - 1 if self.shape == "chain" else LEVELS_IN_PART - 1):
            links = (link for node in level for link in graph.at(node, step).forward)
            level = [*dict.fromkeys(link.target for link in links if link.target not in seen)]
            seen.update(level)
            new = (node for node in level if node not in way and graph.exists(node, step))
            nodes += islice(new, max(0, most - len(nodes)))
            level = [node for node in level if node in nodes]
        if self.shape != "tree":
            return self._in_order(nodes, step)
        forest, _ = self._forest(nodes, step)
        return Layout(as_trees(forest), forest.parents)
