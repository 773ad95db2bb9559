"""Queens on the top rows of a board, as bit masks. Every algorithm walks this one tree.

A *path* is the column of each queen, from row 0 down. It names one call of the search.
"""

from collections.abc import Iterator
from typing import NamedTuple

MAX_N = 16

Columns = tuple[int, ...]


class Attacks(NamedTuple):
    """Holds the attacked squares of the next row, as masks in which bit `col` is set for each."""

    columns: int = 0
    rightward: int = 0
    leftward: int = 0

    def after(self, col: int) -> "Attacks":
        """Return the attacks on the row below, after a queen is added at `col`."""
        bit = 1 << col
        return Attacks(self.columns | bit, (self.rightward | bit) << 1, (self.leftward | bit) >> 1)

    def safe(self, n: int) -> list[int]:
        taken = self.columns | self.rightward | self.leftward
        return [col for col in range(n) if not taken >> col & 1]


def attacks_of(path: Columns) -> Attacks:
    attacks = Attacks()
    for col in path:
        attacks = attacks.after(col)
    return attacks


def children(n: int, path: Columns) -> list[Columns]:
    return [(*path, col) for col in attacks_of(path).safe(n)]


def paths_at(n: int, depth: int, path: Columns = ()) -> Iterator[Columns]:
    """Yield the paths of the calls for row `depth` at or below `path`, in search order."""
    if len(path) >= depth:
        yield path
        return
    for child in children(n, path):
        yield from paths_at(n, depth, child)


def deepest_row(n: int, path: Columns) -> int:
    """Return the row of the deepest call at or below `path`, by visiting every such call."""

    def below(attacks: Attacks) -> int:
        return max((1 + below(attacks.after(col)) for col in attacks.safe(n)), default=0)

    return len(path) + below(attacks_of(path))


def clash(row: int, col: int, other_row: int, other_col: int) -> str | None:
    """Return the kind of line that two different squares share, or None."""
    if col == other_col:
        return "column"
    if row + col == other_row + other_col:
        return "sum"
    if row - col == other_row - other_col:
        return "difference"
    return "row" if row == other_row else None


def is_path(n: int, path: Columns) -> bool:
    """Return whether the search ever has these queens on the board."""
    return all(col in attacks_of(path[:row]).safe(n) for row, col in enumerate(path))


def canonical(solution: Columns) -> Columns:
    """Return the smallest rotation or reflection of a solution, which names its family."""
    n = len(solution)
    transposed = tuple(solution.index(col) for col in range(n))
    flips = [solution, solution[::-1], transposed, transposed[::-1]]
    return min(flips + [tuple(n - 1 - col for col in flip) for flip in flips])
