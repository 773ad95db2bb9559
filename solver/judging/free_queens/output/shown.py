"""Joins printed groups of cells into boards: as grids, as pairs, or as lists of columns."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import groupby

from ....pictures.board.shapes import ANY, Queens, blank_of, is_solution, marked
from ....tracing.records import Printed

_QUEENS = ("Q", "q", "♛", "♕", "👑", "后", "1", "1.", "1.0", "True", "true", "●", "X", "*", "#")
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


@dataclass(frozen=True)
class PrintedBoard:
    """Holds one printed board."""

    queens: Queens
    line: Printed
    drawn: bool = False  # as a picture, with a letter or a crown for each queen


def boards_in(groups: list[Group], n: int) -> list[PrintedBoard]:
    boards = []
    for length, run in groupby(groups, key=lambda group: len(group.cells)):
        for alike in _layouts(list(run), n) if length == n else [list(run)]:
            grids = _grids(alike, n) if length == n > 1 else None
            pairs = _pairs(alike, n) if length == 2 != n else None
            boards += grids or pairs or _lists(alike, n)
    return boards


def _layouts(rows: list[Group], n: int) -> list[list[Group]]:
    """Group rows by the line that printed them, if they make no whole grids together."""
    by_site = [list(run) for _, run in groupby(rows, key=lambda row: row.line.site)]
    return by_site if len(rows) % n else [rows]


def _grids(rows: list[Group], n: int) -> list[PrintedBoard] | None:
    """Read rows as grids, with the likeliest symbol as the queen.

    Return None if they are no grids.
    """
    if len(rows) % n:
        return None
    grids = [
        {
            (r, c): cell
            for r, row in enumerate(rows[at : at + n])
            for c, cell in enumerate(row.cells)
        }
        for at in range(0, len(rows), n)
    ]
    symbols = Counter(cell for row in rows for cell in row.cells)

    def reading(symbol: str) -> list[Queens]:
        return [marked(cells, symbol, blank_of(cells)) for cells in grids]

    likely = sorted(symbols, key=lambda symbol: (*_QUEENS, symbol).index(symbol))[:6]
    best = max([*likely, ANY], key=lambda symbol: sum(is_solution(q, n) for q in reading(symbol)))
    if not all(is_solution(queens, n) for queens in reading(best)):
        if rows[0].integers is not None and len(symbols) > 2:
            return None
        if not any(is_solution(queens, n) for queens in reading(best)):
            best = likely[0] if likely[0] in _QUEENS else ANY
    drawn = best in _QUEENS[:6]
    return [
        PrintedBoard(queens, rows[at * n].line, drawn) for at, queens in enumerate(reading(best))
    ]


def _pairs(groups: list[Group], n: int) -> list[PrintedBoard] | None:
    numbers = [group.integers for group in groups]
    squares = [(pair[0], pair[1]) for pair in numbers if pair]
    if len(squares) != len(groups) or len(squares) % n:
        return None
    first = _origin([index for square in squares for index in square], n)
    return [
        PrintedBoard(
            tuple((r - first, c - first) for r, c in squares[at : at + n]), groups[at].line
        )
        for at in range(0, len(squares), n)
    ]


def _lists(groups: list[Group], n: int) -> list[PrintedBoard]:
    lists = [(group.integers, group.line) for group in groups]
    columns = [(entries, line) for entries, line in lists if entries is not None]
    if all(len(entries) == n + 1 and entries[0] <= 0 for entries, _ in columns):
        columns = [(entries[1:], line) for entries, line in columns]  # index 0 is not used
    first = _origin([col for entries, _ in columns for col in entries], n)
    return [
        PrintedBoard(tuple((row, col - first) for row, col in enumerate(entries) if col >= 0), line)
        for entries, line in columns
    ]


def _origin(indexes: list[int], n: int) -> int:
    return int(bool(indexes) and min(indexes) > 0 and max(indexes) == n)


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
