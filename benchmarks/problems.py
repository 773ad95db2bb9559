"""Measures each problem's usual input, from the request to the painted picture, on a new server."""

from collections.abc import Iterator
from statistics import median

from solver.problems.catalog import BUILT_IN
from tests.support.running import Server

from .figures import Figure
from .pages import laptop, visit

RUNS = 3


def measure() -> Iterator[Figure]:
    with laptop() as page:

        def on_a_new_server(query: str) -> float:
            with Server() as server:
                waited = visit(page, f"{server.url}/?{query}")
                page.goto("about:blank")
                return waited

        def timed(query: str) -> float:
            return median(on_a_new_server(query) for _ in range(RUNS))

        yield Figure("Baseline: the queens' search, which starts no process", timed("n=4"), "ms")
        for name in BUILT_IN.names:
            yield Figure(f"`{name}`", timed(f"problem={name}"), "ms", under=1000)
