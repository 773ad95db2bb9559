"""A Sudoku with its givens, the guess of each call, and the clash that rejects a digit."""

import re
from itertools import islice
from math import isqrt
from typing import Any, Literal, TypeAlias

from ...aliases import Arguments, Json, Square
from ...replay.drawings import holder_of
from ...replay.outline import Outline
from ...replay.replay import Paint, Replay
from ...replay.scene import Scene
from ...tracing.records import RETURN, RawStep
from ...tracing.values import is_numbers, thaw

_DIGIT = re.compile(r"d|digit|n|num|number|v|val|value|k|guess|candidate")
Grid: TypeAlias = list[list[int]]


class SudokuScene(Scene):
    def __init__(self, given: Grid, name: str, outline: Outline) -> None:
        self.about = {"kind": "sudoku", "given": given}
        self.variables = tuple(outline.variables)
        self._given = given
        self._name = name
        self._functions = outline.trace.functions
        self._first_call = next(iter(outline.calls), 0)
        self._last = thaw(outline.variables.get(name, 0))

    def picture(self, replay: Replay) -> Json:
        grid, paint = self._grid(replay)
        guesses = [
            (r, c, digit, paint.get((r, c)))
            for r, row in enumerate(grid)
            for c, digit in enumerate(row)
            if digit != self._given[r][c]
        ]
        return {"guesses": guesses}

    def spot(self, replay: Replay, raw: RawStep) -> Json | None:
        """Return the clash to show, at a step where a helper rejects a digit for a square."""
        frame = replay.frame
        if raw[0] != RETURN or frame.is_node or thaw(raw[3]) is not False:
            return None
        given = [
            (name, thaw(frame.given.get(name, ""))) for name in self._functions[frame.function][1]
        ]
        given.sort(key=lambda pair: bool(_DIGIT.fullmatch(pair[0])))
        numbers = [
            number
            for _, value in given
            for number in (value if isinstance(value, tuple) else [value])
            if type(number) is int
        ]
        grid = self._grid(replay)[0]
        if len(numbers) != 3 or not all(0 <= index < len(grid) for index in numbers[:2]):
            return None
        row, col, digit = numbers
        if not (found := clash(grid, row, col, digit)):
            return None
        return {
            "kind": f"clash-{found[1]}",
            "row": row,
            "col": col,
            "digit": digit,
            "with": found[0],
        }

    def _grid(self, replay: Replay) -> tuple[Grid, Paint]:
        frame = holder_of(replay, self._name)
        grid: Any = self._last if replay.step > self._first_call else None
        if frame:
            grid = thaw(frame.value(self._name) or 0)
        container = frame.held.get(self._name) if frame else None
        paint = container.paint if container else {}
        return grid if _fits(grid, self._given) else self._given, paint


def find_sudoku(arguments: Arguments, outline: Outline) -> Scene | None:
    """Return the scene for the grid that the calls edit, or else for one that each is given."""
    given = arguments[0]
    edited = [
        name
        for (_, name), usage in outline.usage.items()
        if _fits(thaw(usage.history[0][1]), given)
    ]
    others = [
        name for name, value in islice(outline.variables.items(), 100) if _fits(thaw(value), given)
    ]
    names = edited or others
    return SudokuScene(given, names[0], outline) if names else None


def _fits(value: object, given: Grid) -> bool:
    rows = value if isinstance(value, list) else []
    return len(rows) == len(given) and all(
        is_numbers(row) and len(row) == len(given) for row in rows
    )


def clash(
    grid: Grid, row: int, col: int, digit: int
) -> tuple[Square, Literal["row", "column", "box"]] | None:
    """Return another square with this digit, and whether it shares a row, column or box."""
    side = isqrt(len(grid))
    for r, line in enumerate(grid):
        for c, other in enumerate(line):
            if other == digit and (r, c) != (row, col):
                if r == row or c == col:
                    return (r, c), "row" if r == row else "column"
                if (r // side, c // side) == (row // side, col // side):
                    return (r, c), "box"
    return None


def first_clash(grid: Grid) -> Square | None:
    squares = ((r, c) for r, line in enumerate(grid) for c, digit in enumerate(line) if digit)
    return next(((r, c) for r, c in squares if clash(grid, r, c, grid[r][c])), None)
