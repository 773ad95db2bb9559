"""The sizes of all subtrees of one board, shared by every algorithm and every user.

The *units* are the calls a few rows down. They are counted once and kept, and the calls above
them are sums. Calls below a unit are small enough to count when asked.
"""

import sys
import threading
from functools import cache, lru_cache

from ..errors import BadRequest, NotReady
from ..phrases import say
from ..position import Columns, children, paths_at
from .pool import Pool
from .subtree import Size, count

LARGEST_IN_PROCESS = 12  # takes a few milliseconds; larger boards go to worker processes
UNITS_PER_TASK = {13: 256, 14: 96, 15: 128, 16: 48}  # units: about two million calls, or 15 ms


class Census:
    def __init__(self, n: int) -> None:
        self.n = n
        self.depth = min(n, 4 if n >= 15 else 3)
        self._sizes: dict[Columns, Size] = {}  # of each mirrored pair, only the left path
        self._first_parent = next(paths_at(n, self.depth - 1), None)
        self._pool: Pool | None = None
        self._lock = threading.Lock()

    @property
    def complete(self) -> bool:
        return () in self._sizes

    def total(self) -> Size:
        """Return the size of the whole search. Raise NotReady while worker processes count it."""
        if self.poll() < 1:
            raise NotReady(self.poll)
        return self._sizes[()]

    def size(self, path: Columns) -> Size | None:
        """Return the counts of the search below these queens, or None if it must be stepped.

        A call in the first rows has none until the count is finished. The start of a search
        is therefore in reach without waiting for the whole count.
        """
        if len(path) > self.depth:
            return _siblings(self.n, path[:-1])[path]
        if self.n > LARGEST_IN_PROCESS and not self.complete:
            if len(path) < self.depth:
                return None
            if path[:-1] == self._first_parent:
                return _siblings(self.n, path[:-1])[path]
        self.total()
        return self._sizes[self._left(path)]

    def poll(self) -> float:
        """Start or continue the count, and return the share that is done."""
        if self.complete:
            return 1.0
        if self.n > LARGEST_IN_PROCESS and sys.platform == "emscripten":
            raise needs_server()
        with self._lock:
            if self.n <= LARGEST_IN_PROCESS:
                self.count_here()
            else:
                self._pool = self._pool or Pool(self.n, self._batches(), self._store)
                if (done := self._pool.poll()) < 1:
                    return done
                self._add_up(())
                self._pool = None
        return 1.0

    def count_here(self) -> Size:
        """Count the whole search in this thread, and return its size."""
        if not self.complete:
            for batch in self._batches():
                self._store(batch, count(self.n, batch))
        return self._add_up(())

    def _left(self, path: Columns) -> Columns:
        return min(path, tuple([self.n - 1 - col for col in path]))

    def _batches(self) -> list[list[Columns]]:
        units = [
            path
            for col in range((self.n + 1) // 2)
            for path in paths_at(self.n, self.depth, (col,))
            if 2 * col + 1 < self.n or path == self._left(path)
        ]
        size = UNITS_PER_TASK.get(self.n, 512)
        return [units[start : start + size] for start in range(0, len(units), size)]

    def _store(self, paths: list[Columns], sizes: list[Size]) -> None:
        self._sizes.update(zip(paths, sizes, strict=True))

    def _add_up(self, path: Columns) -> Size:
        if known := self._sizes.get(path) or self._sizes.get(self._left(path)):
            return known
        below = [self._add_up(child) for child in children(self.n, path)]
        size = Size(1 + sum(s.calls for s in below), sum(s.solutions for s in below))
        self._sizes[self._left(path)] = size
        return size


def needs_server() -> BadRequest:
    """Return the error for a board that the page's Python, which has no processes, cannot count."""
    phrase = say("input.server", most=LARGEST_IN_PROCESS)
    return BadRequest(phrase.plain("en"), [phrase])


_CREATING = threading.Lock()


def census(n: int) -> Census:
    with _CREATING:
        return _census(n)


@cache
def _census(n: int) -> Census:
    return Census(n)


@lru_cache(maxsize=4096)
def _siblings(n: int, parent: Columns) -> dict[Columns, Size]:
    paths = children(n, parent)
    return dict(zip(paths, count(n, paths), strict=True))
