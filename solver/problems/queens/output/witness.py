"""Compares output that cannot be read by itself with the solutions that the board has shown."""

import re
from collections.abc import Iterator

from ..boards.shapes import Queens
from ..history import BoardHistory


def shown_solutions(history: BoardHistory) -> int:
    """Count the solutions that were printed, in any layout, while they stood on the board."""
    steps, trace = history.steps_of["solution"], history.trace
    shown = set()
    for step, following in zip(steps, [*steps[1:], trace.steps + 2], strict=False):
        text = "".join(
            one.text for one in trace.printed if step <= one.step < following and one.site
        )
        queens = history.queens_at(step)
        if _shows(text, queens) or _shows(text, tuple(queen[::-1] for queen in queens)):
            shown.add(frozenset(queens))
    return len(shown)


def _shows(text: str, queens: Queens) -> bool:
    n, columns = len(queens), [col for _, col in sorted(queens)]
    numbers = [int(one) for one in re.findall(r"\d{1,9}", text)]
    lists = [run for stride in (1, 2, 3) for run in _runs(numbers, n, stride)]
    if columns in lists or [col + 1 for col in columns] in lists:
        return True
    places = [row * n + col for row, col in enumerate(columns)]
    cells = re.findall(r"[^\s,'\"\[\]()|]", text)
    grids = (cells[at : at + n * n] for at in range(len(cells) - n * n + 1))
    return any(
        [at for at, cell in enumerate(grid) if cell == grid[places[0]]] == places for grid in grids
    )


def _runs(numbers: list[int], length: int, stride: int) -> Iterator[list[int]]:
    return (numbers[at : at + length * stride : stride] for at in range(len(numbers)))
