"""Reads queens from the grids, pairs and lists in which programs keep them."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations
from math import isqrt
from typing import Any

from ...aliases import Square
from ...languages.spelling import UNDEFINED
from ...position import clash

Queens = tuple[Square, ...]

ANY = "any but the blank"  # as a queen's symbol: for queens that carry their number


def first_clash(queens: Sequence[Square]) -> tuple[Square, Square] | None:
    pairs = combinations(queens, 2)
    return next(((queen, other) for queen, other in pairs if clash(*queen, *other)), None)


def is_solution(queens: Sequence[Square], n: int) -> bool:
    inside = all(0 <= index < n for square in queens for index in square)
    return len(queens) == n and inside and not first_clash(queens)


def cells_of(value: Any) -> dict[Square, Any] | None:
    """Return the cells of a grid, given as rows, strings, a flat list or a dict by square."""
    if isinstance(value, dict):
        return value if value and pairs_of(list(value)) else None
    if not isinstance(value, list | tuple) or not value:
        return None
    if not isinstance(value[0], list | tuple) and not (isinstance(value[0], str) and value[0][1:]):
        side = isqrt(len(value))
        flat = side > 3 and side * side == len(value)
        return {divmod(at, side): cell for at, cell in enumerate(value)} if flat else None
    if not all(isinstance(row, list | tuple | str) and len(row) == len(value[0]) for row in value):
        return None
    cells = {(r, c): cell for r, row in enumerate(value) for c, cell in enumerate(row)}
    simple = {*map(type, cells.values())} <= {bool, int, float, str, bytes, type(None)}
    return cells if simple and len(value[0]) > 2 else None


def blank_of(cells: dict[Square, Any]) -> Any:
    return Counter(map(str, cells.values())).most_common(1)[0][0]


def marked(cells: dict[Square, Any], symbol: str, blank: str) -> Queens:
    if symbol == ANY:
        return tuple(square for square, cell in cells.items() if str(cell) != blank)
    return tuple(square for square, cell in cells.items() if str(cell) == symbol)


def pairs_of(value: Any) -> Queens | None:
    if isinstance(value, dict):
        value = list(value)
    if not isinstance(value, list | tuple | set | frozenset):
        return None
    for pair in value:
        if not isinstance(pair, list | tuple) or [*map(type, pair)] != [int, int]:
            return None
    return tuple((row, col) for row, col in value)


def entries_of(value: Any) -> dict[int, int] | None:
    """Return the column at each index of a list, a dict or a string of digits, without blanks."""
    if isinstance(value, str) and (not value or (value.isascii() and value.isdigit())):
        value = [int(digit) for digit in value]
    if isinstance(value, list | tuple):
        value = dict(enumerate(entry for entry in value if entry is not ...))
    if not isinstance(value, dict) or not all(type(key) is int for key in value):
        return None
    filled = {key: entry for key, entry in value.items() if entry not in (None, UNDEFINED)}
    return filled if all(type(entry) is int for entry in filled.values()) else None
