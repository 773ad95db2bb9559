"""Reads a table of neighbours, such as `{"A": ["B", "C"]}`, as a Graph that a recursion walks."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from ..languages.spelling import clipped
from ..replay.heap import FOR_EVER
from ..replay.outline import Node, Outline
from ..replay.replay import Frame
from ..tracing.values import thaw
from .graph import Graph, Link, NodeView
from .kinds import SAMPLE
from .object_graph import LONGEST_LABEL

Neighbours = dict[Any, list[tuple[Any, str]]]  # each neighbour with its weight


class Adjacency(Graph):
    def __init__(
        self, outline: Outline, name: str, table: Neighbours, first: Node, place: int
    ) -> None:
        """Build the graph. `place` is the index of the argument that holds a call's vertex."""
        super().__init__(variables=(name,))
        self._function, self._place = first.function, place
        self._parameter = outline.trace.functions[first.function][1][place]
        self._loops = outline.trace.facts.loops
        keys = [*table, *(other for others in table.values() for other, _ in others)]
        self._numbers = {key: number for number, key in enumerate(dict.fromkeys(keys), 1)}
        for key, number in self._numbers.items():
            links = [
                Link(repr(other), self._numbers[other], text=weight, is_listed=True)
                for other, weight in table.get(key, ())
            ]
            label = key if isinstance(key, str) else outline.trace.spelling.brief(key)
            self.add(number, first.step, NodeView(clipped(label, LONGEST_LABEL), tuple(links)))
            self.last[number] = FOR_EVER

    def pointers(self, frame: Frame, step: int) -> Iterator[tuple[str, int]]:
        if frame.function == self._function:
            own = self._number(frame.vars.get(self._parameter))
            if own:
                yield self._parameter, own
            other = self._number(frame.vars.get(name := self._loops.get(frame.line, "")))
            if own and any(link.target == other for link in self.at(own, step).links):
                yield name, other

    def subjects(self, call: Node) -> list[int]:
        is_own = call.function == self._function
        return [self._number(call.arguments[self._place])] if is_own else []

    def _number(self, value: Any) -> int:
        key = None if value is None else thaw(value)
        return self._numbers.get(key, 0) if _is_key(key) else 0


def adjacency_graph(outline: Outline) -> Graph | None:
    """Return the graph of a table that never changes, where each call goes to a neighbour."""
    calls = [*islice(outline.nodes.values(), 1, SAMPLE)]
    inner = [
        call
        for call in calls
        if call.parent and outline.nodes[call.parent].function == call.function
    ]
    if len(inner) < 2:
        return None
    first = outline.nodes[inner[0].parent]
    for frame in outline.replay_at(first.step).stack:
        for name, container in frame.held.items():
            last_edit = outline.histories.get(container.identity, [(0, 0)])[-1][0]
            table = _table_of(thaw(container.value)) if last_edit <= first.step else {}
            for place in range(len(first.arguments)) if table else ():
                own = [call for call in inner if call.function == first.function]
                if all(_is_step(table, outline.nodes[call.parent], call, place) for call in own):
                    return Adjacency(outline, name, table, first, place)
    return None


def _is_key(value: Any) -> bool:
    return type(value) in (int, str) or (type(value) is tuple and all(map(_is_key, value)))


def _is_step(table: Neighbours, caller: Node, call: Node, place: int) -> bool:
    start, end = (
        thaw(key) if (key := node.arguments[place]) is not None else None for node in (caller, call)
    )
    return _is_key(start) and any(other == end for other, _ in table.get(start, ()))


def _table_of(value: Any) -> Neighbours:
    if not isinstance(value, dict | list):
        return {}
    rows = value if isinstance(value, dict) else dict(enumerate(value))
    table: Neighbours = {}
    for key, row in rows.items():
        if isinstance(row, dict):
            entries = [(other, str(weight)) for other, weight in row.items()]
        elif isinstance(row, list | tuple | set) or (
            isinstance(row, str) and isinstance(value, dict)
        ):
            entries = [
                (entry[0], str(entry[1])) if _is_weighted(entry, rows) else (entry, "")
                for entry in (sorted(row, key=repr) if isinstance(row, set) else row)
            ]
        else:
            return {}
        is_matrix = isinstance(value, list) and len(
            {other for other, _ in entries if _is_key(other)}
        ) < len(entries)
        if is_matrix or not all(_is_key(name) for name in [key, *(other for other, _ in entries)]):
            return {}
        table[key] = entries
    return table


def _is_weighted(entry: Any, rows: dict[Any, Any]) -> bool:
    is_pair = isinstance(entry, list | tuple) and len(entry) == 2
    return is_pair and not (_is_key(entry) and entry in rows) and type(entry[1]) in (int, float)
