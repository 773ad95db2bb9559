"""Tells the lists that collect a search's results from those that only grow, such as a log."""

from bisect import bisect_right
from itertools import islice
from typing import Any

from .outline import Node, Outline, Usage
from .replay import Key
from .values import thaw

SAMPLE = 30  # entries of each list


def result_lists(outline: Outline) -> list[Key]:
    """Return the lists whose every entry was saved at a leaf, or is a copy of the choices."""
    return [
        key
        for key, usage in outline.usage.items()
        if usage.only_grows and usage.nested and not usage.chosen
        if not outline.is_made_by_each_call(key) and isinstance(thaw(usage.history[0][1]), list)
        if all(_is_result(outline, usage, step) for step in islice(usage.gained, SAMPLE))
    ]


def _is_result(outline: Outline, usage: Usage, step: int) -> bool:
    entry, node = usage.gained[step], outline.nodes[usage.gainers[step]]
    if not node.children and (node.parent or not entry):
        return True
    histories = (other.history for other in outline.usage.values() if other is not usage)
    lists = [one[bisect_right(one, step, key=lambda pair: pair[0]) - 1][1] for one in histories]
    copied = [*map(thaw, lists), *_accumulators(outline, node)]
    return _entries(entry) in filter(lambda one: one is not None, map(_entries, copied))


def _accumulators(outline: Outline, node: Node) -> list[Any]:
    """Return the arguments of a call that were empty in the first call of its function."""
    first = outline.first_calls[node.function].given
    names = outline.trace.functions[node.function][1]
    return [
        thaw(value)
        for name, value in zip(names, node.arguments, strict=True)
        if value is not None and _entries(thaw(first.get(name, 0))) == []
    ]


def _entries(value: Any) -> list[str] | None:
    """Return a container's entries in a form that survives sorting, joining and `tuple`."""
    is_sequence = isinstance(value, list | tuple | set | frozenset | str)
    return sorted(map(str, value)) if is_sequence else None
