"""Measures the export of the static site, and a first visit to it on `python -m http.server`."""

import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from tests.support.running import Server
from tests.support.site import Site

from .figures import Figure
from .pages import laptop, visit

RUNS = 5


def measure() -> Iterator[Figure]:
    start = time.perf_counter()
    with TemporaryDirectory() as top, Site(Path(top)) as site, Server() as server:
        yield Figure("`site DIR`", time.perf_counter() - start, "s", under=30)
        size = sum(file.stat().st_size for file in site.folder.rglob("*") if file.is_file())
        yield Figure("Its size", size / 1e6, "MB", under=25)
        yield Figure("Baseline: the first board from the server", _first(f"{server.url}/"), "ms")
        for what, path in {
            "The first board from the site": "/",
            "The first picture of Sudoku": "/?problem=sudoku",
        }.items():
            yield Figure(what, _first(site.url + path), "ms", under=1000)
        what = "A step that waits for Python, with nothing cached"
        yield Figure(what, _first(f"{site.url}/?n=9&step=50000") / 1000, "s")


def _first(url: str) -> float:
    def in_a_new_browser() -> float:
        with laptop() as page:
            return visit(page, url)

    return median(in_a_new_browser() for _ in range(RUNS))
