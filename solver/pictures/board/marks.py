"""Finds the variable in which a program marks each square with the queen who attacks it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice, product
from typing import Any

from ...aliases import Json
from ...languages.spelling import Value
from ...position import clash
from ...replay.drawings import holder_of
from ...replay.replay import Replay
from ...replay.scene import Scene
from ...tracing.records import CALL, RawStep
from ...tracing.values import thaw
from .readers import Board, LoopReader, reader_of
from .shapes import Queens
from .sized_trace import SizedTrace
from .survey import opening

FREE = -1
CALLS = 5  # of the search, at whose starts a variable must fit the queens


@dataclass(frozen=True)
class Marks(Scene):
    """Reads a variable as the queens' marks, and tells the board who owns each square."""

    name: str
    n: int
    field: Any  # of each square's object, or None where a square is a number
    blank: Any
    first: int  # the number of the first queen
    transposed: bool
    about = None

    def owners(self, replay: Replay) -> tuple[int, ...]:
        """Return the owner of each square, row by row."""
        frame = holder_of(replay, self.name)
        return _owners(self, frame and frame.value(self.name))

    def picture(self, replay: Replay) -> Json:
        owners, n = self.owners(replay), self.n
        return {"owners": [owners[at : at + n] for at in range(0, n * n, n)]}

    def spot(self, replay: Replay, raw: RawStep) -> Json | None:
        frame = holder_of(replay, self.name) if replay.edited else None
        before = (
            dict(replay.edited).get(frame.held[self.name])
            if frame and self.name in frame.held
            else None
        )
        if before is None:
            return None
        pairs = enumerate(zip(_owners(self, before), self.owners(replay), strict=True))
        changed = [(at, old, new) for at, (old, new) in pairs if old != new]
        if len(changed) != 1:
            return None
        [(at, old, new)] = changed
        kind, owner = ("freed", old) if new == FREE else ("marked", new)
        return {"kind": kind, "row": at // self.n, "col": at % self.n, "owner": owner}


class MarkingReader(LoopReader):
    """Infers the queens of a program that keeps only marks: a queen stands while her marks do."""

    def __init__(self, board: Board, trace: SizedTrace, marks: Marks) -> None:
        super().__init__(board, trace)
        self._marks = marks

    def _is_changed_by(self, replay: Replay, raw: RawStep) -> bool:
        return bool(replay.edited) or super()._is_changed_by(replay, raw)

    def _look(self, replay: Replay, raw: RawStep) -> Queens | None:
        calls = self._loop_values(replay)
        depth, owners = len(calls) - 1, self._marks.owners(replay)
        queens = tuple((row, col) for row, col in enumerate(calls) if isinstance(col, int))
        waiting = tuple(queen for queen in queens if queen[0] < depth)
        for row, col in self._placed(queens[len(waiting) :]):
            has_marked = owners[row * self._marks.n + col] == depth
            if has_marked or ((row, col) in self.queens and depth in owners):
                return queens
        return waiting


def find_marks(trace: SizedTrace, board: Board) -> Marks | None:
    samples = list(islice(_at_calls(trace, board), CALLS))
    if not samples or max(len(queens) for queens, _ in samples) < 2:
        return None
    for name, value in samples[0][1].items():
        for field, blank in _blank_fields(_squares(value, board.n)):
            for first, transposed in product((0, 1), (False, True)):
                marks = Marks(name, board.n, field, blank, first, transposed)
                if all(_fits(marks, values.get(name), queens) for queens, values in samples[1:]):
                    return marks
    return None


def _at_calls(trace: SizedTrace, board: Board) -> Iterator[tuple[Queens, dict[str, Value]]]:
    """Yield the queens and all containers, as each call of the search begins."""
    replay, reader = Replay(), reader_of(board, trace)
    for raw in opening(trace, replay):
        reader.see(replay, raw)
        if raw[0] == CALL and raw[3] in trace.searchers:
            held = (pair for frame in replay.stack for pair in frame.held.items())
            yield reader.queens, {name: container.value for name, container in held}


def _squares(value: Value | None, n: int) -> list[Any]:
    """Return the entries of a grid or a flat list of the board's size, or else none."""
    data = thaw(value or 0)
    if isinstance(data, list) and len(data) == n and all(type(row) is list for row in data):
        data = [square for row in data for square in row]
    return data if isinstance(data, list) and len(data) == n * n else []


def _fields(square: Any) -> dict[Any, Any]:
    if isinstance(square, tuple):  # a Python object is kept as the values of its fields
        return dict(enumerate(square))
    return square if isinstance(square, dict) else {None: square}


def _blank_fields(squares: list[Any]) -> Iterator[tuple[Any, Any]]:
    """Yield each field that is the same in all squares, with its value."""
    for field, value in _fields(squares[0]).items() if squares else ():
        is_simple = isinstance(value, int | str | bytes | None)
        if is_simple and all(_fields(square).get(field, ...) == value for square in squares):
            yield field, value


@lru_cache(maxsize=64)
def _owners(marks: Marks, value: Value | None) -> tuple[int, ...]:
    n, first, blank = marks.n, marks.first, marks.blank
    values = [_fields(square).get(marks.field) for square in _squares(value, n)] or [blank] * n * n
    if marks.transposed:
        values = [values[col * n + row] for row in range(n) for col in range(n)]
    return tuple(
        value - first if type(value) is int and value != blank and 0 <= value - first < n else FREE
        for value in values
    )


def _fits(marks: Marks, value: Value | None, queens: Queens) -> bool:
    """Return whether there are marks, and each is in line with the queen who owns it."""
    owned = [(at, owner) for at, owner in enumerate(_owners(marks, value)) if owner != FREE]
    return len(owned) > len(queens) and all(
        owner < len(queens) and clash(*queens[owner], *divmod(at, marks.n)) for at, owner in owned
    )
