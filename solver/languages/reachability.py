"""Follows graphs of names, such as a program's calls, to find what is reached and what recurses."""

from collections.abc import Callable, Iterable, Mapping
from typing import TypeVar

T = TypeVar("T")


def reached_from(start: Iterable[T], next_to: Callable[[T], Iterable[T]]) -> set[T]:
    """Return `start`, and everything that can be reached from it by following `next_to`."""
    reached = set(start)
    waiting = [*reached]
    while waiting:
        new = set(next_to(waiting.pop())) - reached
        reached |= new
        waiting += new
    return reached


def linked_names(start: Iterable[str], links: Iterable[tuple[set[str], set[str]]]) -> set[str]:
    """Return the names that `start` leads to. A link leads from any of a set to all of another."""
    pairs = [*links]
    return reached_from(start, lambda name: (to for at, ends in pairs if name in at for to in ends))


def recursive(callees: Mapping[T, set[T]]) -> frozenset[T]:
    """Return the functions that lead to a call of themselves, directly or through others."""
    return frozenset(
        function
        for function in callees
        if function in reached_from(callees[function], lambda at: callees.get(at, ()))
    )
