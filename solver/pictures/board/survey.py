"""Ranks the variables that can be drawn as the board, from the start of a run."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import islice, pairwise, takewhile
from typing import Any

from ...languages.spelling import Value
from ...position import MAX_N
from ...replay.replay import Frame, Replay
from ...tracing.records import CALL, LINE, Change, RawStep
from ...tracing.values import thaw
from .readers import Board, reader_of
from .shapes import ANY, Queens, blank_of, cells_of, entries_of, first_clash, pairs_of
from .sized_trace import SizedTrace

STEPS = 10_000
VALUES = 150  # kept of each variable
DEEPEST = 60  # calls; no search for queens goes further
LONGEST_LIST = 300  # entries; a list that is never undone keeps growing
POSITIONS = 150  # read from each candidate

_PREFERENCE = {"grid": 4, "pairs": 3, "list": 2, "stale": 2, "loop": 1}
_ROW = re.compile(r"r|row(_?\w+)?")


@dataclass
class Sample:
    """Holds the positions that one candidate for the board has shown."""

    positions: list[Queens] = field(default_factory=list)
    at_calls: list[int] = field(default_factory=list)  # queens, as the search's first calls began


def survey(trace: SizedTrace) -> list[Board]:
    """Return at most one board for each name. Any list of small numbers can pass for one."""
    candidates = [
        board
        for (function, name), values in _histories(trace).items()
        for board in _shapes(trace, function, name, [thaw(value) for value in values])
    ]
    ranked = []
    for board, sample in _samples(trace, candidates).items():
        fitted = _fit(trace, board, sample.positions)
        if fitted and (rank := _rank(trace, fitted, sample)):
            ranked.append((rank, fitted))
    ranked.sort(key=lambda pair: pair[0], reverse=True)
    best: dict[str, Board] = {}
    for rank, board in ranked:
        if rank[0] == ranked[0][0][0]:
            best.setdefault(board.name, board)
    return list(best.values())


def _histories(trace: SizedTrace) -> dict[tuple[int, str], dict[Value, None]]:
    """Return the first few values of each variable that could be the board."""
    histories: dict[tuple[int, str], dict[Value, None]] = defaultdict(dict)
    first: dict[tuple[int, str], int] = {}  # in each call
    varying = set()
    replay = Replay()
    for _, _, changes, _ in opening(trace, replay):
        for frame, name, value in _changed(replay, changes) if changes else ():
            if len(history := histories[frame.function, name]) < VALUES:
                history[value] = None
            if not isinstance(value, int) or first.setdefault((frame.step, name), value) != value:
                varying.add((frame.function, name))
    kept = varying & _lasting(trace, histories)
    return {key: history for key, history in histories.items() if key in kept}


def opening(trace: SizedTrace, replay: Replay) -> Iterator[RawStep]:
    return takewhile(lambda _: len(replay.stack) < DEEPEST, islice(replay.over(trace), STEPS))


def _changed(replay: Replay, changes: list[Change]) -> Iterator[tuple[Frame, str, Value]]:
    """Yield each variable that has a new value, or whose container has been edited."""
    frames = replay.frames
    for place, name, _, _ in changes:
        if place >= 0:
            yield frames[place], name, frames[place].value(name) or 0
    for container, _ in replay.edited:
        for frame in frames[:MAX_N]:
            yield from (
                (frame, name, held.value) for name, held in frame.held.items() if held is container
            )


def _lasting(trace: SizedTrace, variables: Iterable[tuple[int, str]]) -> set[tuple[int, str]]:
    """Return the variables that live through the whole search, unlike a helper's arguments."""
    if trace.searchers:
        around = trace.searchers.union(
            *(trace.recursions[function] for function in trace.searchers)
        )
        return {key for key in variables if key[0] in around}
    outermost = {name: function for function, name in sorted(variables, reverse=True)}
    return {(function, name) for name, function in outermost.items()}


def _shapes(trace: SizedTrace, function: int, name: str, values: list[Any]) -> Iterator[Board]:
    values = [value for value in values if value is not None]
    if len(values) < 2:
        return
    if all(type(value) is int for value in values):
        if function in trace.searchers:
            yield Board(function, name, "loop", bits=_are_bits(values))
        return
    if all(pairs_of(value) is not None for value in values):
        yield Board(function, name, "pairs")
    grids = [cells for value in values if (cells := cells_of(value))]
    if grids and (not isinstance(values[0], list) or _is_wide(values[-1], trace.n)):
        blank = blank_of(grids[0])
        symbols = dict.fromkeys(str(cell) for cells in grids for cell in cells.values())
        # Unlike a list of results, a board begins almost empty.
        if sum(str(cell) != blank for cell in grids[0].values()) * 3 <= len(grids[0]):
            for symbol in [*islice((symbol for symbol in symbols if symbol != blank), 4), ANY]:
                yield Board(function, name, "grid", symbol, blank)
    lists = [entries_of(value) for value in values]
    if all(entries is not None for entries in lists):
        bits = _are_bits([col for entries in lists for col in (entries or {}).values()])
        written = any(
            store.name == name.rpartition(".")[2] for store in trace.facts.stores.values()
        )
        grows = len({len(value) for value in values}) > 1 and not isinstance(values[0], dict)
        if written or not grows:
            yield Board(function, name, "stale", bits=bits)
        if (grows or not written) and len(values[0]) < LONGEST_LIST:
            yield Board(function, name, "list", bits=bits)


def _is_wide(value: Any, n: int | None) -> bool:
    """Return whether a value can be a grid. A flat list needs exactly n squared entries."""
    flat = all(isinstance(entry, int) for entry in value) and len(value) > 0
    return not flat or not n or len(value) == n * n


def _are_bits(values: list[int]) -> bool:
    return max(values, default=0) > 4 and all(v >= 0 and v & (v - 1) == 0 for v in values)


def _samples(trace: SizedTrace, boards: list[Board]) -> dict[Board, Sample]:
    samples = {board: Sample() for board in boards}
    readers = [(reader_of(board, trace), samples[board]) for board in boards]
    replay = Replay()
    for raw in opening(trace, replay):
        calls = raw[0] == CALL and raw[3] in trace.searchers
        if raw[0] == LINE and not raw[2] and replay.ran not in trace.facts.stores:
            continue
        for reader, sample in readers:
            if len(sample.positions) < POSITIONS and reader.see(replay, raw):
                sample.positions.append(reader.queens)
            if calls and len(sample.at_calls) < 3:
                sample.at_calls.append(len(reader.queens))
    return samples


def _fit(trace: SizedTrace, board: Board, positions: list[Queens]) -> Board | None:
    """Return the board with its origin and size, or None if its queens fall outside it."""
    squares = {square for queens in positions for square in queens}
    if not squares:
        return None
    rows, cols = zip(*squares, strict=True)
    n = trace.n or max(max(rows) - min(rows), max(cols) - min(cols)) + 1
    top, left = (int(min(axis) > 0 and max(axis) == n) for axis in (rows, cols))
    if board.shape in ("grid", "pairs"):
        top = left = int(bool(top or left) and min(rows) > 0 and min(cols) > 0)
    else:
        top = int(min(rows) > 0 and positions[0][0][0] == 1) if positions[0] else top
        left = int(bool(left or top) and min(cols) > 0)
    longer = board.shape in ("list", "loop")  # a list that is never shortened outgrows the board
    last = n if board.shape == "stale" else n - 1  # an entry that counts up passes the edge
    if (
        n > MAX_N
        or min(cols) < 0
        or max(cols) - left > last
        or (max(rows) - top >= n and not longer)
    ):
        return None
    return replace(board, origin=(top, left), n=n, transposed=_goes_by_column(trace, board))


def _goes_by_column(trace: SizedTrace, board: Board) -> bool:
    """Return whether a list's index is the column, going by the name of the search's argument."""
    if board.shape in ("grid", "pairs"):
        return False
    arguments = [name for function in trace.searchers for name in trace.functions[function][1]]
    if board.shape == "loop":
        return bool(_ROW.fullmatch(board.name))
    # A set of diagonals may be called `c` too. The argument that counts the calls is a number.
    first = next(
        (raw for raw in trace.raw_steps() if raw[0] == CALL and raw[3] in trace.searchers), None
    )
    numbers = {name for _, name, value, _ in (first and first[2]) or () if isinstance(value, int)}
    named = {"col", "column", "c"} & set(arguments) & numbers
    return bool(named) and not any(map(_ROW.fullmatch, arguments))


def _rank(trace: SizedTrace, board: Board, sample: Sample) -> tuple[float, ...] | None:
    """Return a candidate's rank.

    A board gains queens one by one, unlike marks or a list of results.
    """
    positions = sample.positions
    counts = [0, *map(len, positions)]
    gains = [later - earlier for earlier, later in pairwise(counts)]
    one_by_one = max(gains[:4]) == 1 and all(
        later <= earlier + 1 for earlier, later in pairwise([0, *sample.at_calls])
    )
    one_list = any(shared.name == board.name and not shared.grew for shared in trace.shared)
    aliased = board.shape == "grid" and one_list and gains[0] == board.n
    whole = board.shape == "list" and set(counts[1:]) == {board.n} and len(positions) > 2
    safe = [not first_clash(queens) for queens in positions if len(queens) > 1]
    late = board.shape == "grid" and sample.at_calls == [0, 0, 0]  # as a later queen's marks are
    if not (one_by_one or aliased or whole) or (late and not (safe and all(safe))):
        return None
    preference = _PREFERENCE[board.shape]
    return (
        (one_by_one or aliased) + (max(counts) > 1),
        any(sample.at_calls) or not sample.at_calls,  # a copy made for a result stands empty then
        preference > 2,
        bool(safe and safe[0]) or aliased,
        preference,
        round(sum(safe) / max(1, len(safe)), 1),
        max(counts),
        board.function not in trace.searchers,  # it outlives the search
        -board.function,
    )
