"""Count the calls and solutions below given paths, by the method that suits their size."""

import sys
from collections.abc import Sequence
from typing import NamedTuple

from ..position import Columns, attacks_of

PLAIN_ROWS = 8  # with so few rows left, NumPy's overhead costs more than it saves


class Size(NamedTuple):
    """Counts a call and all the calls below it, and the solutions among them."""

    calls: int
    solutions: int

    def tries(self, n: int) -> int:
        return (self.calls - self.solutions) * n

    def steps(self, n: int, per_queen: int) -> int:
        """Return the steps from `call` to `return`, where each queen takes `per_queen` steps."""
        return 2 * self.calls + self.tries(n) + self.solutions + per_queen * (self.calls - 1)


def count(n: int, paths: Sequence[Columns]) -> list[Size]:
    """Return the size of the call below each path. All the paths must have one length."""
    # The page's Python has no NumPy.
    if not paths or n - len(paths[0]) <= PLAIN_ROWS or sys.platform == "emscripten":
        return [_count_plainly(n, path) for path in paths]
    from . import vectorized  # late: small boards never pay for importing NumPy

    return [Size(*pair) for pair in vectorized.count(n, paths)]


def _count_plainly(n: int, path: Columns) -> Size:
    full = (1 << n) - 1
    solutions = 0

    def calls(columns: int, rightward: int, leftward: int) -> int:
        nonlocal solutions
        solutions += columns == full
        total = 1
        free = full & ~(columns | rightward | leftward)
        while free:
            bit = free & -free
            free ^= bit
            total += calls(columns | bit, (rightward | bit) << 1, (leftward | bit) >> 1)
        return total

    return Size(calls(*attacks_of(path)), solutions)
