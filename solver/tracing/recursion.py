"""Finds which functions of a program recurse, from its call graph."""

from collections.abc import Mapping
from typing import TypeVar

T = TypeVar("T")


def recursive(callees: Mapping[T, set[T]]) -> frozenset[T]:
    """Return the functions that lead to a call of themselves, directly or through others."""

    def reached_from(function: T) -> set[T]:
        reached: set[T] = set()
        waiting = [function]
        while waiting:
            new = callees.get(waiting.pop(), set()) - reached
            reached |= new
            waiting += new
        return reached

    return frozenset(one for one in callees if one in reached_from(one))
