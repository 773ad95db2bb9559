"""The one place that asks whether a program is about queens.

Its own evidence counts: its words, a test of diagonals, or real solutions as its result. A list
that only looks like a board does not.
"""

from collections.abc import Callable
from itertools import pairwise

from ...counting.census import LARGEST_IN_PROCESS
from ...tracing.script import Script
from .boards.shapes import first_clash, is_solution
from .history import BoardHistory
from .launch import Launch, sizes_in
from .output import report
from .output.results import Results, Right, reached
from .signs import hints_so, says_so

SIZES = (4, 5, 6)
ENOUGH_BOARDS = 4  # a list and its reverse can both be solutions by chance


def is_about_queens(
    script: Script, launch: Launch, run_at: Callable[[int | None], BoardHistory]
) -> bool:
    """`run_at` gives a brief run at a size. It is called only where the words leave a doubt."""
    if says_so(script.tree, script.text):
        return True
    if script.problem:
        return False
    history = run_at(launch.size(None, SIZES[0]))
    if history.board and hints_so(script.tree):
        return True
    if _searches_so(history) and reached(history) > 1:
        return True
    if any(_lists_solutions(history, n) for n in {history.n, *sizes_in(script.tree)} - {0}):
        return True
    if launch.takes_n:  # one size can be right by chance, but not all three
        return all(_is_right(history if n == SIZES[0] else run_at(n), n) for n in SIZES)
    return (
        4 <= history.n <= LARGEST_IN_PROCESS
        and _searches_so(history)
        and _is_right(history, history.n)
    )


def _lists_solutions(history: BoardHistory, n: int) -> bool:
    boards = {board.queens for board in report.read(history.trace, n).boards}
    return len(boards) >= ENOUGH_BOARDS and all(is_solution(one, n) for one in boards)


def _is_right(history: BoardHistory, n: int) -> bool:
    return isinstance(Results(report.read(history.trace, n), history, n).judge(), Right)


def _searches_so(history: BoardHistory) -> bool:
    """Return whether its board fills up and empties as only a search for queens would."""
    positions = [move.queens for move in history.moves]
    built_on = [one for one, later in pairwise(positions) if len(later) > len(one) > 1]
    backtracks = history.steps_of["backtrack"]
    return len(built_on) > 2 and len(backtracks) > 2 and not any(map(first_clash, built_on))
