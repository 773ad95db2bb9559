"""Cuts one printed line into the groups of cells that may be parts of a board."""

import re
from dataclasses import dataclass

from ....tracing.records import Printed

_INNERMOST = re.compile(r"[\[({]([^\[\](){}]*)[\])}]")
_INTEGER = re.compile(r"-?\d{1,9}\.?0?", re.A)
_SEPARATORS = re.compile(r"[\s,|│┃'\"]+")


@dataclass(frozen=True)
class Group:
    """Holds cells that were printed together: a row of a grid, a list of columns, or a pair."""

    cells: tuple[str, ...]
    line: Printed
    labelled: bool = False  # the number of its row stood before it

    @property
    def integers(self) -> list[int] | None:
        whole = all(_INTEGER.fullmatch(cell) for cell in self.cells)
        return [int(float(cell)) for cell in self.cells] if whole else None


def is_heading(group: Group, following: Group, n: int) -> bool:
    """Return whether a group is the numbers of the columns, printed above a grid."""
    counts_up = group.integers in ([*range(n)], [*range(1, n + 1)])
    return counts_up and (following.labelled or following.integers is None)


def _cells(text: str, n: int) -> tuple[str, ...]:
    cells = [cell for cell in _SEPARATORS.split(text) if cell]
    solid = len(cells) == 1 and len(cells[0]) == n > 2
    return tuple(cells[0] if solid else cells)


def split(line: Printed, n: int) -> tuple[list[Group], str]:
    """Return the groups of cells in a line, and the rest of its text."""
    if squares := _named_squares(line.text, n):
        return [Group((str(row), str(col)), line) for row, col in squares], ""
    groups = []

    def take(found: re.Match[str]) -> str:
        inside = found[1]
        if re.fullmatch(r"(\s*\d+:\s*-?\d+,?)+", inside):
            entries = sorted((int(k), v) for k, v in re.findall(r"(\d+):\s*(-?\d+)", inside))
            inside = " ".join(value for _, value in entries)
        rows = [_cells(row, n) for row in re.findall(r"'([^']*)'", inside)]
        several = rows and all(len(row) == n for row in rows)
        found_here = [Group(cells, line) for cells in (rows if several else [_cells(inside, n)])]
        if not all(len(group.cells) == n or group.integers is not None for group in found_here):
            return found[0]
        groups.extend(found_here)
        return " "

    rest = _INNERMOST.sub(take, line.text)
    if len(groups) == n and all(len(group.cells) < 2 for group in groups) and "," not in rest:
        return [Group(tuple("".join(group.cells) or " " for group in groups), line)], ""  # [Q][ ]
    if groups:
        return groups, rest
    label, _, tail = line.text.replace("：", ":").rpartition(":")
    boxed = re.split("[|│┃]", tail)[1:-1]
    cells = tuple(cell.strip() or " " for cell in boxed) if len(boxed) == n else _cells(tail, n)
    binary = set(cells[1:]) <= {"0", "1"}
    symbols = binary or not any(cell.isdigit() for cell in cells[1:])
    if len(cells) == n + 1 > 3 and cells[0].isdigit() and symbols and _is_row(cells[1:]):
        return [Group(cells[1:], line, labelled=True)], label
    group = Group(cells, line)
    if len(cells) == n > 1 and group.integers is not None:
        number = tail.strip().isdigit() and len(set(cells)) < n and not set(cells) <= {"0", "1"}
        return ([], rest) if number else ([group], label)
    if len(cells) == n > 1 and _is_row(cells):
        return [group], label
    return [], rest


def _named_squares(text: str, n: int) -> list[tuple[int, int]]:
    """Return the squares in text such as `row 1, column 2`, or of a board in chess notation."""
    chess = re.findall(r"\b([a-p])([1-9]\d?)\b", text.lower())
    if len(chess) == n > 2:
        return [(int(rank) - 1, ord(file) - ord("a")) for file, rank in chess]
    found = re.findall(
        r"row\D{0,3}(\d+)\D{1,12}?col\D{0,6}(\d+)|(\d+)\s*行\D{0,5}(\d+)\s*列", text, re.I
    )
    return [(int(match[0] or match[2]), int(match[1] or match[3])) for match in found]


def _is_row(cells: tuple[str, ...]) -> bool:
    """Return whether cells can be a row of a grid, and are neither a word nor a dividing rule."""
    if not all(len(cell) < 3 or cell.lower() in ("true", "false") for cell in cells):
        return False
    letters = {cell for cell in cells if cell.isalpha()}
    return len(letters) < 3 and set(cells) not in ({"-"}, {"="}, {"*"}, {"~"})
