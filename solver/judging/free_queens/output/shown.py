"""Joins printed groups of cells into boards: as grids, as pairs, or as lists of columns."""

from collections import Counter
from dataclasses import dataclass
from itertools import groupby

from ....pictures.board.shapes import ANY, Queens, blank_of, is_solution, marked
from ....tracing.records import Printed
from .groups import Group

_QUEENS = ("Q", "q", "♛", "♕", "👑", "后", "1", "1.", "1.0", "True", "true", "●", "X", "*", "#")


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
