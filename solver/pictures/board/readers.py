"""A reader follows one variable through a replay, and says where it has its queens."""

from dataclasses import dataclass
from typing import Literal

from ...languages.line_facts import Store
from ...languages.spelling import Value
from ...replay.replay import Container, Frame, Replay
from ...tracing.records import CALL, LINE, RAISE, RETURN, RawStep
from ...tracing.values import thaw
from .shapes import Queens, cells_of, entries_of, first_clash, marked, pairs_of
from .sized_trace import SizedTrace

Shape = Literal["grid", "pairs", "list", "stale", "loop"]


@dataclass(frozen=True)
class Board:
    """Describes one way to read one variable as a board."""

    function: int
    name: str
    shape: Shape  # `stale` is a list that keeps old entries; `loop` is one number in each call
    symbol: str = ""  # of a queen, in a grid
    blank: str = ""
    bits: bool = False  # a column is written as 1 << column
    origin: tuple[int, int] = (0, 0)  # the numbers of the first row and column
    transposed: bool = False
    n: int = 0


class Reader:
    def __init__(self, board: Board, trace: SizedTrace) -> None:
        self.queens: Queens = ()  # in the order of their coming
        self._board = board
        self._searchers = trace.searchers
        self._followed = trace.searchers | {board.function}  # whose calls can move a queen
        self._value: Value | None = None
        self._container: Container | None = None
        self.stores: dict[int, Store] = {}  # the lines to look at even if they change nothing

    def see(self, replay: Replay, raw: RawStep) -> bool:
        """Follow one step, and return whether that step changed the queens."""
        moved = raw[0] != LINE and replay.frame.function in self._followed
        if not moved and replay.ran not in self.stores and not self._is_changed_by(replay, raw):
            return False  # most steps end here
        found = self._look(replay, raw)
        if found is None:
            return False
        found = tuple(dict.fromkeys(self._placed(found)))  # a list may name one square twice
        if len(found) == len(self.queens) and set(found) == set(self.queens):
            return False
        kept = [queen for queen in self.queens if queen in found]
        self.queens = (*kept, *(queen for queen in found if queen not in kept))
        return True

    def _look(self, replay: Replay, raw: RawStep) -> Queens | None:
        """Return the queens as the program numbers them, or None if nothing has changed."""
        if not self._refresh(replay, raw):
            return None
        board, value = self._board, thaw(self._value or 0)
        if board.shape == "grid":
            return marked(cells_of(value) or {}, board.symbol, board.blank)
        if board.shape == "pairs":
            return pairs_of(value)
        return tuple((entries_of(value) or {}).items())

    def _refresh(self, replay: Replay, raw: RawStep) -> bool:
        """Read the variable in the innermost call that has it, and return whether it changed."""
        function, name = self._board.function, self._board.name
        moved = raw[0] != LINE and replay.frame.function == function
        if not moved and not self._is_changed_by(replay, raw):
            return False
        for frame in reversed(replay.open):
            if frame.function == function and name in frame.vars:
                old, self._value = self._value, frame.value(name)
                self._container = frame.held.get(name)
                return old != self._value
        return False

    def _is_changed_by(self, replay: Replay, raw: RawStep) -> bool:
        if replay.edited and any(container is self._container for container, _ in replay.edited):
            return True
        for change in raw[2] or ():  # noqa: SIM110  # it runs for every step, and `any` is slower
            if change[1] == self._board.name:
                return True
        return False

    def _placed(self, found: Queens) -> Queens:
        board = self._board
        top, left = board.origin
        squares = [
            (row - top, (c.bit_length() - 1 if board.bits else c) - left) for row, c in found
        ]
        if board.n:
            squares = [(r, c) for r, c in squares if 0 <= r < board.n and 0 <= c < board.n]
        return tuple(square[::-1] if board.transposed else square for square in squares)


class LoopReader(Reader):
    """Reads a program with no board, in which each waiting call's loop variable is a column."""

    def _look(self, replay: Replay, raw: RawStep) -> Queens | None:
        if raw[0] not in (CALL, RETURN, RAISE) or replay.frame.function != self._board.function:
            return None
        waiting = self._loop_values(replay)[:-1]
        return tuple((row, col) for row, col in enumerate(waiting) if isinstance(col, int))

    def _loop_values(self, replay: Replay) -> list[Value | None]:
        function, name = self._board.function, self._board.name
        return [frame.vars.get(name) for frame in replay.open if frame.function == function]


class StaleReader(Reader):
    """Reads a list that is never undone. Only the entries that open calls wrote are queens."""

    def __init__(self, board: Board, trace: SizedTrace) -> None:
        super().__init__(board, trace)
        name = board.name.rpartition(".")[2]
        self.stores = {at: store for at, store in trace.facts.stores.items() if store.name == name}
        self._entries: dict[int, int] = {}
        self._live: list[int] = []
        self._wrote: dict[Frame, int] = {}
        self._lifted: tuple[int, int | None] | None = None

    def _look(self, replay: Replay, raw: RawStep) -> Queens | None:
        kind, frame = raw[0], replay.frame
        old = self._entries
        if refreshed := self._refresh(replay, raw):
            self._entries = entries_of(thaw(self._value or 0)) or {}
        searches = kind != LINE and frame.function in self._searchers
        store = self.stores.get(replay.ran)
        if not (refreshed or searches or store):
            return None
        if store and isinstance(index := frame.vars.get(store.variable), int):
            self._write(replay, index + store.shift, store.constant)
        elif refreshed and not searches:
            differing = [at for at, entry in self._entries.items() if old.get(at) != entry]
            if len(differing) == 1:
                self._write(replay, differing[0], False)
        if searches and kind == CALL:
            self._descend(replay)
        elif searches and kind in (RETURN, RAISE) and thaw(raw[3]) is not True:
            self._ascend(replay)
        return self._standing()

    def _standing(self) -> Queens:
        entries = self._entries
        return tuple((at, entries[at]) for at in self._live if entries.get(at, -1) >= 0)

    def _searching(self, replay: Replay) -> list[Frame]:
        return [frame for frame in replay.open if frame.function in self._searchers]

    def _cut_at(self, index: int | None) -> None:
        if index in self._live:
            del self._live[self._live.index(index) :]

    def _write(self, replay: Replay, index: int, clears: bool) -> None:
        """Record that the program has written to one entry of the board.

        An entry that is written before its test is a queen only once it is safe or kept.
        """
        calls = self._searching(replay)
        self._cut_at(index)
        if calls:
            self._wrote[calls[-1]] = index
        if clears or self._lifted == (index, self._entries.get(index)):  # such as a swap back
            return
        self._lifted = None
        self._live.append(index)
        *above, newest = self._standing() or [(0, 0)]
        if calls and any(first_clash([queen, newest]) for queen in above):
            self._live.pop()

    def _descend(self, replay: Replay) -> None:
        *callers, _ = self._searching(replay)
        self._lifted = None
        if callers and (index := self._wrote.get(callers[-1])) is not None:
            self._cut_at(index)
            self._live.append(index)
        elif callers and not self._wrote:  # each call has a copy, so its depth must tell
            self._live = sorted(self._entries)[: len(callers)]

    def _ascend(self, replay: Replay) -> None:
        callers = self._searching(replay)
        self._cut_at(self._wrote.pop(replay.frame, None))
        if callers and (index := self._wrote.get(callers[-1])) is not None:
            if any(store.constant for store in self.stores.values()):
                return  # the program clears the entry itself
            self._cut_at(index)
            self._lifted = (index, self._entries.get(index))
        elif not self._wrote:
            del self._live[max(0, len(callers) - 1) :]


def reader_of(board: Board, trace: SizedTrace) -> Reader:
    return {"loop": LoopReader, "stale": StaleReader}.get(board.shape, Reader)(board, trace)
