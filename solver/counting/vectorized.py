"""Count many subtrees at once with NumPy.

A *level* is every call for one row, as three arrays of 16-bit attack masks. It stays in search
order, so the calls below each starting path are one slice, between two `bounds`.

Most calls lie in the last few rows. Those are never listed: 64 boards share a machine word, and
each way to fill the remaining columns is tried on all of them with a few ANDs.
"""

from collections.abc import Sequence
from functools import cache
from itertools import chain, combinations, pairwise, permutations

import numpy as np
from numpy.typing import NDArray

from ..position import Columns, attacks_of

Masks = NDArray[np.uint16]
Words = NDArray[np.uint64]
Counts = NDArray[np.uint16]
Indices = NDArray[np.intp]

FULL = 0xFFFF
WORD = 64
TAIL_ROWS = 4  # three leave too many calls to list, five have too many orders to try

# Two queens share a diagonal when they are as many columns apart as rows. The empty columns
# `left` and `right` are at least `right - left` apart, so fewer rows need no test.
_PAIRS: list[tuple[int, ...]] = [
    (rows, left, right)
    for left, right in combinations(range(TAIL_ROWS), 2)
    for rows in range(right - left, TAIL_ROWS)
]

# Once glibc has freed a block this large, it reuses smaller ones instead of mapping fresh pages
# for every temporary array. That takes a third off a count.
np.empty(16 << 20, np.uint8)


def count(n: int, paths: Sequence[Columns]) -> list[tuple[int, int]]:
    """Return the calls and solutions below each path.

    All have one length, up to `n - TAIL_ROWS`.
    """
    level = (np.array([attacks_of(path) for path in paths]).T & FULL).astype(np.uint16)
    level[0] |= FULL ^ ((1 << n) - 1)  # columns off the board count as taken
    bounds = np.arange(len(paths) + 1)
    calls = np.ones(len(paths), np.int64)
    for _ in range(len(paths[0]), n - TAIL_ROWS):
        level, bounds = _next_level(level, bounds)
        calls += np.diff(bounds)
    level, bounds = _align(level, bounds)
    tail_calls, solutions = (_sum_slices(counts, bounds // WORD) for counts in _count_tail(level))
    return list(zip((calls + tail_calls).tolist(), solutions.tolist(), strict=True))


@cache
def _lowest_bits(width: int) -> Masks:
    """Return a table with a row for every mask, which holds its lowest `width` set bits."""
    rest = np.arange(FULL + 1, dtype=np.uint16)
    table = np.empty((FULL + 1, width), np.uint16)
    for index in range(width):
        table[:, index] = rest & -rest
        rest ^= table[:, index]
    return table


def _next_level(level: Masks, bounds: Indices) -> tuple[Masks, Indices]:
    free = ~(level[0] | level[1] | level[2])
    most = int(np.bitwise_count(free).max(initial=1))
    shift = (most - 1).bit_length()
    slots = _lowest_bits(1 << shift).take(free, axis=0).ravel()
    used = (slots != 0).nonzero()[0]
    below: Masks = level.take(used >> shift, axis=1, mode="clip")
    below |= slots.take(used)
    below[1] *= 2  # faster than a left shift
    below[2] >>= 1
    return below, used.searchsorted(bounds << shift)


def _align(level: Masks, bounds: Indices) -> tuple[Masks, Indices]:
    """Pad each slice with full boards, so that no word holds boards of two slices."""
    aligned = np.concatenate([[0], np.cumsum(-(-np.diff(bounds) // WORD) * WORD)])
    padded = np.full((3, aligned[-1]), FULL, np.uint16)
    for target, (start, end) in zip(aligned.tolist(), pairwise(bounds.tolist()), strict=False):
        padded[:, target : target + end - start] = level[:, start:end]
    return padded, aligned


def _pack(flags: NDArray[np.bool_]) -> Words:
    return np.packbits(flags, axis=-1).view(np.uint64)


def _count_tail(level: Masks) -> tuple[Counts, Counts]:
    """Return the calls and the solutions in the last `TAIL_ROWS` rows, for each word of boards."""
    rest = ~level[0]
    columns: list[Masks] = []  # each board's empty columns from left to right, as bits
    for _ in range(TAIL_ROWS):
        columns.append(rest & -rest)
        rest ^= columns[-1]
    tests = []  # laid out as `_orders` expects
    for row in range(TAIL_ROWS):
        attacked = level[1] * (1 << row) | level[2] >> row
        tests += [_pack(column & attacked < column) for column in columns]
    tests += [_pack(columns[right] >> rows != columns[left]) for rows, left, right in _PAIRS]

    fits = np.empty((TAIL_ROWS, len(tests[0])), np.uint64)
    counts = np.empty((len(_orders()), len(tests[0])), np.uint8)
    rows = list(fits)
    for count, (row, needs) in zip(counts, _orders(), strict=True):
        boards = rows[row - 1] if row else tests[needs[0]]
        for test in needs:
            boards = np.bitwise_and(boards, tests[test], rows[row])
        np.bitwise_count(boards, count)
    complete = [row == TAIL_ROWS - 1 for row, _ in _orders()]
    return counts.sum(axis=0, dtype=np.uint16), counts[complete].sum(axis=0, dtype=np.uint16)


@cache
def _orders() -> list[tuple[int, list[int]]]:
    """Return each order in which the last rows can begin, as its last row and that row's tests."""
    orders = []
    starts = (permutations(range(TAIL_ROWS), length + 1) for length in range(TAIL_ROWS))
    for *above, column in sorted(chain.from_iterable(starts)):
        row = len(above)
        pairs = [(row - at, *sorted((other, column))) for at, other in enumerate(above)]
        diagonals = [TAIL_ROWS**2 + _PAIRS.index(pair) for pair in pairs if pair in _PAIRS]
        orders.append((row, [row * TAIL_ROWS + column, *diagonals]))
    return orders


def _sum_slices(counts: Counts, bounds: Indices) -> NDArray[np.int64]:
    running = np.concatenate([[0], np.cumsum(counts, dtype=np.int64)])
    return np.diff(running[bounds])
