"""One pass over a trace finds all that a jump or a move needs: boards, calls and keyframes."""

import marshal
from array import array
from bisect import bisect_right
from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from ..position import Square
from .boards.readers import Board, reader_of
from .boards.shapes import Queens, is_solution
from .records import CALL, LINE, RESUME, YIELD
from .replay import Replay
from .run import Trace

KEYFRAME_GAP = 500  # steps, and 20 more for each open call, which bounds their memory


class Move(NamedTuple):
    """A change of the board."""

    step: int
    queens: Queens
    kind: str  # `place` or `backtrack`
    square: Square
    line: int  # that made it
    call: int  # the first step of the innermost node that was open


@dataclass(slots=True)
class Node:
    """A call in the tree: of a recursive function, or of any if the program has none."""

    step: int
    parent: int
    queens: Queens  # when it began
    via: int  # the line that called it
    label: str = ""
    end: int = 0
    last_line: int = 0
    children: list["Node"] = field(default_factory=list)


class Story:
    def __init__(self, trace: Trace, board: Board | None) -> None:
        self.trace = trace
        self.board = board
        self.n = board.n if board else 0
        self.moves: list[Move] = []
        self.nodes = {0: Node(0, 0, (), 0)}  # by their first step
        self.steps_of: dict[str, list[int]] = defaultdict(list)  # by the kind of step
        self.lines = array("i", [0])  # of each step that is about to run one, or else 0
        self.levels = array("i", [2])  # twice each step's depth, and 1 more where a call ends
        self._keyframes: list[tuple[Replay, int]] = []  # each with the chunk that follows it
        self._follow()

    def is_node(self, function: int) -> bool:
        return function in self.trace.searchers or not (function and self.trace.searchers)

    def count(self, kind: str, step: int) -> int:
        """How many steps of a kind there have been, up to this one."""
        return bisect_right(self.steps_of.get(kind, ()), step)

    def move_at(self, step: int) -> Move | None:
        """The latest one."""
        at = bisect_right(self.moves, step, key=lambda move: move.step)
        return self.moves[at - 1] if at else None

    def queens_at(self, step: int) -> Queens:
        move = self.move_at(step)
        return move.queens if move else ()

    def last_run(self, line: int) -> int | None:
        """The last step that is about to run this line."""
        if not line or line not in self.lines:
            return None
        return len(self.lines) - 1 - self.lines[::-1].index(line)

    def keyframe(self, step: int) -> tuple[Replay, int]:
        at = bisect_right(self._keyframes, step, key=lambda keyframe: keyframe[0].step)
        replay, chunk = self._keyframes[at - 1]
        return replay.copy(), chunk

    def _follow(self) -> None:
        reader = reader_of(self.board, self.trace) if self.board else None
        replay, path, due = Replay(), [self.nodes[0]], 0
        add_line, add_level = self.lines.append, self.levels.append
        for index, chunk in enumerate(self.trace.chunks):
            if replay.step >= due:
                self._keyframes.append((replay.copy(), index))
                due = replay.step + KEYFRAME_GAP + 20 * len(replay.stack)
            for raw in marshal.loads(chunk):
                replay.apply(raw)
                kind = raw[0]
                if reader and reader.see(replay, raw):
                    self._note_move(replay, kind, reader.queens, path[-1])
                add_line(raw[1] if kind == LINE else 0)
                add_level(2 * len(replay.stack) + (0 if kind <= RESUME else 3))
                if kind != LINE and self.is_node(replay.frame.function):
                    self._note_call(replay, kind, path)

    def _note_move(self, replay: Replay, kind: int, queens: Queens, node: Node) -> None:
        before = self.moves[-1].queens if self.moves else ()
        came = [queen for queen in queens if queen not in before]
        went = [queen for queen in before if queen not in queens]
        change = "place" if came else "backtrack"
        line = replay.stack[-2].line if kind in (CALL, RESUME) else replay.ran
        self.moves.append(Move(replay.step, queens, change, (came or went)[-1], line, node.step))
        self.steps_of[change].append(replay.step)
        if came and is_solution(queens, self.n):
            self.steps_of["solution"].append(replay.step)

    def _note_call(self, replay: Replay, kind: int, path: list[Node]) -> None:
        if kind == CALL:
            parent, queens = path[-1], self.moves[-1].queens if self.moves else ()
            node = Node(replay.step, parent.step, queens, replay.stack[-2].line)
            if queens and queens[-1] not in parent.queens:
                row, col = queens[-1]
                by_column = all(queen[1] == at for at, queen in enumerate(queens))
                node.label = str(row if by_column else col)
            self.nodes[node.step] = node
            self.steps_of["call"].append(node.step)
        if kind <= RESUME:
            path.append(self.nodes[replay.frame.step])
        elif (node := path.pop()) and kind != YIELD:
            node.end, node.last_line = replay.step, replay.frame.line
            path[-1].children.append(node)
