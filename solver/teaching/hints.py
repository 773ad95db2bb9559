"""Decides whether queens that stand anywhere on the board can be completed to a solution."""

from collections.abc import Sequence
from itertools import combinations

from ..aliases import Square
from ..position import clash
from ..replies import Hint


def hint(n: int, queens: Sequence[Square]) -> Hint:
    """Return a square to add, or else a queen whose removal makes the board completable."""
    added = completion(n, queens)
    if added is not None:
        return {"completable": True, "square": min(added, default=None)}
    spare = (
        q for q in reversed(queens) if completion(n, [o for o in queens if o != q]) is not None
    )
    return {"completable": False, "square": next(spare, None)}


def completion(n: int, queens: Sequence[Square]) -> list[Square] | None:
    """Return the missing queens, or None.

    Filling the tightest row first keeps this fast at n=16.
    """
    if any(clash(*queen, *other) for queen, other in combinations(queens, 2)):
        return None

    def without(free: dict[int, int], row: int, col: int) -> dict[int, int]:
        bit = 1 << col
        return {
            at: mask & ~(bit | bit << abs(at - row) | bit >> abs(at - row))
            for at, mask in free.items()
            if at != row
        }

    def fill(free: dict[int, int]) -> list[Square] | None:
        if not free:
            return []
        row = min(free, key=lambda at: free[at].bit_count())
        for col in range(n):
            if free[row] >> col & 1 and (rest := fill(without(free, row, col))) is not None:
                return [(row, col), *rest]
        return None

    free = dict.fromkeys(range(n), (1 << n) - 1)
    for queen in queens:
        free = without(free, *queen)
    return fill(free)
