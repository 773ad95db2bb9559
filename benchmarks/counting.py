"""Measures counting against a plain recursive counter, and the commands as whole processes."""

import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from statistics import median

from solver.counting.census import Census
from tests.support.running import Server, run

from .figures import Figure, percentile, seconds


def count_plainly(n: int) -> int:
    full = (1 << n) - 1

    def below(columns: int, rightward: int, leftward: int) -> int:
        found = int(columns == full)
        free = full & ~(columns | rightward | leftward)
        while free:
            bit = free & -free
            free ^= bit
            found += below(columns | bit, (rightward | bit) << 1, (leftward | bit) >> 1)
        return found

    return below(0, 0, 0)


def measure() -> Iterator[Figure]:
    plain = seconds(lambda: count_plainly(14))
    Census(12).count_here()  # imports NumPy
    ours = median(seconds(lambda: Census(14).count_here()) for _ in range(5))
    yield Figure("Baseline: a recursive bit-mask counter in Python, n=14", plain, "s")
    yield Figure("Counting n=14 on one core (median)", ours, "s")
    yield Figure("That against the baseline", plain / ours, "×", at_least=60)
    yield Figure("`count 14` as a whole process", seconds(lambda: run("count", 14)), "s")
    yield Figure("`count 16` as a whole process", seconds(lambda: run("count", 16)), "s", under=10)

    with Server() as server, server.socket() as waiter, ThreadPoolExecutor(1) as thread:
        counted = thread.submit(waiter.ask, "overview", n=16)
        times: dict[int, list[float]] = {16: [], 8: []}
        with server.socket() as same, server.socket() as other:
            same.send("overview", n=16)
            while not counted.done():
                for client, n in ((same, 16), (other, 8)):
                    step = partial(client.ask, "steps", n=n, start=len(times[n]), count=1)
                    times[n].append(1000 * seconds(step))
        for n, who in ((16, "the user who waits for it"), (8, "another user")):
            yield Figure(
                f"A step during that count, for {who} (p99)",
                percentile(times[n], 99),
                "ms",
                under=20,
            )

    bare = median(seconds(lambda: subprocess.run([sys.executable, "-c", ""])) for _ in range(7))
    yield Figure("Baseline: Python starting and ending", bare, "s")
    solving = median(seconds(lambda: run("solve", 8)) for _ in range(7))
    yield Figure("`solve 8` as a whole process (median)", solving, "s", under=0.5)
