"""Measures jumps to random steps, against recording the whole search first."""

import random
from collections.abc import Iterator
from functools import cache, partial

from solver.algorithms import ALGORITHMS
from solver.stepping.search import Search
from tests.support.running import Server

from .figures import Figure, megabytes, percentile, seconds
from .pages import jumps, laptop, visit

SIZES = (8, 12, 14, 16)
RECORDED = 11


def measure() -> Iterator[Figure]:
    chance = random.Random(1)
    with Server() as server, server.socket() as client, laptop() as page:

        @cache
        def last(algorithm: str, n: int) -> int:
            return int(client.ask("overview", algorithm=algorithm, n=n)["overview"]["steps"])

        def jump_times(algorithm: str, n: int, count: int) -> list[float]:
            ask = partial(client.ask, "steps", algorithm=algorithm, n=n, count=200)
            steps = [chance.randrange(last(algorithm, n)) for _ in range(count)]
            return [1000 * seconds(partial(ask, start=step)) for step in steps]

        recording = seconds(lambda: list(Search(ALGORITHMS["marking"], RECORDED)))
        yield Figure(f"Baseline: recording all of n={RECORDED} before a first jump", recording, "s")
        hours = recording * last("marking", 16) / last("marking", RECORDED) / 3600
        yield Figure("Baseline: the same at n=16, scaled by its steps", hours, "h")
        for n in SIZES:
            worst = max(percentile(jump_times(name, n, 250), 95) for name in ALGORITHMS)
            yield Figure(
                f"Jump at the socket, n={n}, slowest algorithm (p95)", worst, "ms", under=25
            )
        yield Figure(
            "Server memory after those 1,000 jumps at n=16", megabytes(server), "MB", under=200
        )
        for n in (8, 16):
            times = []
            for name in ALGORITHMS:
                visit(page, f"{server.url}/?algorithm={name}&n={n}")
                steps = [chance.randrange(last(name, n)) for _ in range(60)]
                times.append(percentile(jumps(page, steps), 95))
            what = f"Jump to the painted board, n={n}, slowest algorithm (p95)"
            yield Figure(what, max(times), "ms", under=100)
