"""What an algorithm's file is made of. See docs/development.md for how to add one.

Its `build(n)` holds the recursive function first, then helpers, then data. The recursive
function is a generator that yields:

- the result of a test, for a `try` step. It gets the same result back;
- its own next call, for the driver to run;
- PLACE, MARK, BACKTRACK or SOLUTION, after the line that did it.
"""

from collections.abc import Callable, Generator
from dataclasses import dataclass
from typing import Literal, TypeAlias

PLACE = "place"
MARK = "mark"
BACKTRACK = "backtrack"
SOLUTION = "solution"

Steps: TypeAlias = Generator["bool | str | Steps", bool, None]


@dataclass(frozen=True)
class Table:
    """Describes data that the page shows on the squares, beside the rows, or as flags."""

    name: str
    shape: Literal["grid", "rows", "flags"]
    values: Callable[[], list[int]]
    first: int = 0  # the index of the first value
    key: Callable[[int, int], int] | None = None  # the index that a try of (row, col) reads


@dataclass(frozen=True)
class Setup:
    """Holds one algorithm's function and data, set up for one size of board."""

    search: Callable[[int], Steps]
    solutions: list[list[int]]  # the driver takes each one out, so that the list stays short
    owners: list[list[int]] | None = None  # only for an algorithm that marks squares
    tables: tuple[Table, ...] = ()
    leftovers: Callable[[range], None] | None = None  # leaves what skipped calls for these rows do
