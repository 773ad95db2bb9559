"""A linked structure over a whole run, whatever it is made of.

A *node* has a number. A *slot* is the place in a node that a link starts from, such as `left`.
"""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from ..replay.outline import Node
from ..replay.replay import Frame


class Link(NamedTuple):
    slot: str
    target: int  # 0 in a slot that holds nothing
    side: int = 0  # -1 or 1, where a node has just two slots
    is_back: bool = False  # it mirrors other links, as `parent` and `prev` do
    text: str = ""  # its key or its weight
    is_listed: bool = False  # it stands in a list or a dict of links, so its slot can shift


class NodeView(NamedTuple):
    """Holds what is drawn of one node."""

    label: str
    links: tuple[Link, ...] = ()
    note: str = ""  # its other plain fields

    @property
    def forward(self) -> list[Link]:
        return [link for link in self.links if link.target and not link.is_back]


@dataclass
class Graph:
    """Holds how each node of a picture looks at each step.

    A subclass fills them in, and says what points at nodes.
    """

    steps: dict[int, list[int]] = field(default_factory=dict)  # at which each node changes
    views: dict[int, list[NodeView]] = field(default_factory=dict)  # from each of those steps on
    last: dict[int, int] = field(default_factory=dict)  # the last step at which each one exists
    is_chain: bool = False  # each node has one slot, besides a link back
    variables: tuple[str, ...] = ()  # the variables that are not drawn again as tiles

    def add(self, number: int, step: int, view: NodeView) -> None:
        steps, views = self.steps.setdefault(number, []), self.views.setdefault(number, [])
        if not views or views[-1] != view:
            steps.append(step)
            views.append(view)

    def at(self, number: int, step: int) -> NodeView:
        return self.views[number][max(0, bisect_right(self.steps[number], step) - 1)]

    def exists(self, number: int, step: int) -> bool:
        return number in self.steps and self.steps[number][0] <= step <= self.last[number]

    def pointers(self, frame: Frame, step: int) -> Iterator[tuple[str, int]]:
        """Yield each variable of a call that points at a node, with that node."""
        raise NotImplementedError

    def subjects(self, call: Node) -> list[int]:
        """Return the nodes that a call has as arguments, with 0 for an empty one such as None."""
        raise NotImplementedError

    def returned(self, step: int) -> int:
        """Return the node that the call which ends at this step gives, or else 0."""
        return 0
