"""Follows where a traced program's queens stand at each step."""

from bisect import bisect_right
from collections.abc import Collection
from typing import NamedTuple

from ...aliases import Square
from ...events import ProgramStep
from ...replay.landmarks import BoardLandmarks
from ...replay.outline import Node, Observer, Outline
from ...replay.replay import Replay
from ...replay.roles import patterns_in
from ...tracing.records import CALL, RESUME, RawStep
from .marks import MarkingReader, Marks
from .readers import Board, reader_of
from .shapes import Queens, is_solution
from .sized_trace import SizedTrace


class Move(NamedTuple):
    """Records one change of the board."""

    step: int
    queens: Queens
    kind: str  # `place` or `backtrack`
    square: Square
    line: int  # the line that made the move


class BoardHistory(BoardLandmarks):
    """Holds a run's moves.

    With no board it has none, and its outline has every recursive function.
    """

    def __init__(self, trace: SizedTrace, board: Board | None, marks: Marks | None = None) -> None:
        super().__init__()
        self.trace = trace
        self.board = board
        self.n = board.n if board else 0
        self.moves: list[Move] = []
        patterns = patterns_in(trace.script.tree)
        if board:
            self._reader = reader_of(board, trace)
            if marks and board.shape == "loop":
                self._reader = MarkingReader(board, trace, marks)
            self.outline = Outline(
                trace,
                trace.searchers,
                Observer(self._see, board.name, self._reader.stores),
                patterns,
            )
        else:
            self.outline = Outline(trace, trace.recursive, patterns=patterns)

    def move_at(self, step: int) -> Move | None:
        """Return the latest move at or before a step."""
        at = bisect_right(self.moves, step, key=lambda move: move.step)
        return self.moves[at - 1] if at else None

    def queens_at(self, step: int) -> Queens:
        move = self.move_at(step)
        return move.queens if move else ()

    def squares_at(self, step: int) -> list[tuple[int, int, int]]:
        return [(row, col, order) for order, (row, col) in enumerate(self.queens_at(step))]

    def next_landing(self, step: int, squares: Collection[Square]) -> int | None:
        later = (move for move in self.moves if move.step > step and move.kind == "place")
        return next((move.step for move in later if move.square in squares), None)

    def solutions_before(self, node: Node) -> int:
        """Count the solutions before a call.

        Each belongs to the call that finds it on the board.
        """
        move = self.move_at(node.step)
        finds = bool(move and move.step < node.step and is_solution(move.queens, self.n))
        return super().solutions_before(node) - finds

    def label(self, node: Node) -> str:
        """Return the column (or row) of the queen who led to this call."""
        queens = self.queens_at(node.step)
        if not queens or queens[-1] in self.queens_at(node.parent):
            return ""
        row, col = queens[-1]
        by_column = all(queen[1] == at for at, queen in enumerate(queens))
        return str(row if by_column else col)

    def mark(self, event: ProgramStep) -> None:
        super().mark(event)
        move = self.move_at(event["step"])
        if move and move.step == event["step"]:
            event["row"], event["col"] = move.square
            event["squares"] = self.squares_at(move.step)

    def _see(self, replay: Replay, raw: RawStep) -> None:
        if not self._reader.see(replay, raw):
            return
        queens, before = self._reader.queens, self.moves[-1].queens if self.moves else ()
        came = [queen for queen in queens if queen not in before]
        went = [queen for queen in before if queen not in queens]
        change = "place" if came else "backtrack"
        line = replay.stack[-2].line if raw[0] in (CALL, RESUME) else replay.ran
        self.moves.append(Move(replay.step, queens, change, (came or went)[-1], line))
        self.steps_of[change].append(replay.step)
        if came and is_solution(queens, self.n):
            self.steps_of["solution"].append(replay.step)
