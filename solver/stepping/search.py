"""The driver: it holds an algorithm's suspended calls, and turns their yields into steps."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from ..algorithms import Algorithm
from ..algorithms._parts import BACKTRACK, MARK, PLACE, Steps
from ..aliases import Json
from ..counting.census import census
from ..counting.subtree import PLAIN_ROWS, Size
from ..events import Branch
from ..position import Columns, deepest_row

NEAR = 600  # steps: walking this far is cheaper than counting a large call to skip it

Skip = Callable[[Columns], Size | None]  # the size of the call to skip it, or None to run it


@dataclass(slots=True)
class Call:
    generator: Steps
    row: int
    step: int  # the step at which it began
    before: Size  # the calls and solutions that came before it
    col: int = -1
    safe: bool | None = None  # the last test's result, which the generator gets back
    cells: list[list[int]] = field(default_factory=list)
    done: list[Branch] = field(default_factory=list)  # its finished calls, as tree nodes


class Search:
    """Runs one algorithm on one board.

    It only goes forward; to go back, start another and `seek`.
    """

    def __init__(self, algorithm: Algorithm, n: int) -> None:
        self.algorithm = algorithm
        self.n = n
        self.setup = algorithm.build(n)
        self.census = census(n)
        self.stack: list[Call] = []
        self.queens: list[int] = []
        self.event: Json = {"step": 0, "type": "start"}
        self.step = self.calls = self.tries = self.backtracks = self.solutions = 0

    def __iter__(self) -> Iterator[Json]:
        return self.run(None)

    def run(self, skip: Skip | None) -> Iterator[Json]:
        """Yield the remaining steps, except inside the calls that `skip` passes over."""
        while event := self._advance(skip):
            self.event = event
            yield event

    def seek(self, target: int) -> "Search":
        """Go on to step `target`, or to the last step if there are fewer."""

        def ends_earlier(path: Columns) -> Size | None:
            cheap = self.n - len(path) <= PLAIN_ROWS < self.n
            size = self.census.size(path) if cheap or target - self.step > NEAR else None
            return size if size and self.step + self._steps(size) < target else None

        steps = self.run(ends_earlier)
        while self.step < target and next(steps, None):
            pass
        return self

    def state(self) -> Json:
        state = {"step": self.step, "queens": self.queens[:], "solutions": self.solutions}
        if self.setup.owners:
            state["owners"] = [line[:] for line in self.setup.owners]
        return state

    def _advance(self, skip: Skip | None) -> Json | None:
        if not self.stack:
            return None if self.step else self._call(self.setup.search(0))
        call = self.stack[-1]
        try:
            yielded = call.generator.send(call.safe)  # type: ignore[arg-type]  # None starts it
        except StopIteration:
            return self._return()
        if isinstance(yielded, bool):
            call.col += 1
            call.safe = yielded
            self.tries += 1
            self.step += 1
            return {
                "step": self.step,
                "type": "try",
                "row": call.row,
                "col": call.col,
                "safe": yielded,
            }
        if isinstance(yielded, str):
            return self._announce(call, yielded)
        if skip and (size := skip(tuple(self.queens))):
            self._skip(size)
            return self._advance(skip)
        return self._call(yielded)

    def _event(self, kind: str, row: int) -> Json:
        self.step += 1
        return {"step": self.step, "type": kind, "row": row}

    def _call(self, generator: Steps) -> Json:
        row = len(self.stack)
        self.stack.append(Call(generator, row, self.step + 1, Size(self.calls, self.solutions)))
        self.calls += 1
        return self._event("call", row)

    def _return(self) -> Json:
        call = self.stack.pop()
        event = self._event("return", call.row)
        if self.stack:
            calls, solutions = call.before
            self._fold(call.step, Size(self.calls - calls, self.solutions - solutions))
        return event

    def _announce(self, call: Call, kind: str) -> Json:
        event = self._event(kind, call.row)
        owners = self.setup.owners
        if kind == PLACE:
            self.queens.append(call.col)
            event["col"] = call.col
        elif kind == MARK and owners:
            call.cells = [
                [row, col]
                for row, line in enumerate(owners)
                if call.row in line
                for col, owner in enumerate(line)
                if owner == call.row
            ]
            own = [call.row, call.col]
            event |= {"col": call.col, "cells": [cell for cell in call.cells if cell != own]}
        elif kind == BACKTRACK:
            self.backtracks += 1
            event["col"] = self.queens.pop()
            if owners:
                event["cells"] = call.cells
        else:
            self.solutions += 1
            event |= {"number": self.solutions, "queens": self.setup.solutions.pop()}
        return event

    def _steps(self, size: Size) -> int:
        return size.steps(self.n, self.algorithm.steps_per_queen)

    def _skip(self, size: Size) -> None:
        """Skip a call. It would leave the board as it found it, so only the counters move."""
        first = self.step + 1
        self.step += self._steps(size)
        self.calls += size.calls
        self.tries += size.tries(self.n)
        self.backtracks += size.calls - 1
        self.solutions += size.solutions
        self._fold(first, size)
        if self.setup.leftovers:
            # Once there is a solution every row has been visited, which spares a long walk.
            deepest = self.n if self.solutions else deepest_row(self.n, tuple(self.queens))
            self.setup.leftovers(range(len(self.queens), min(deepest + 1, self.n)))

    def _fold(self, first: int, size: Size) -> None:
        calls, solutions = size
        self.stack[-1].done.append(
            Branch(
                label=str(self.queens[-1]),
                step=first,
                end=self.step,
                calls=calls,
                solutions=solutions,
            )
        )
