"""Measures the server's start, a first picture and a verdict, with a folder of problem files."""

import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from urllib.request import urlopen

from solver.teaching.exercises import exercises
from tests.support.course import COURSE, catalog_of
from tests.support.page import Writer
from tests.support.running import Server

from .figures import Figure
from .pages import laptop, visit
from .write import ONCE, verdict_after

PROBLEMS, RUNS = 50, 5
KINDS = ("1-count_vowels", "2-mirror", "stairs", "coins")


def _until_first_page(*arguments: object) -> float:
    start = time.perf_counter()
    with Server(*arguments) as server, urlopen(server.url):
        return time.perf_counter() - start


def measure() -> Iterator[Figure]:
    with TemporaryDirectory() as course:
        (folder := Path(course, "problems")).mkdir()
        for number in range(PROBLEMS):
            text = (COURSE / f"problems/{KINDS[number % len(KINDS)]}.py").read_text("utf-8")
            (folder / f"p{number}.py").write_text(f"{text}# {number}\n", "utf-8")
        plain = median(_until_first_page() for _ in range(RUNS))
        yield Figure("Baseline: from the command to the first page", plain, "s")
        own = median(_until_first_page("--lessons", course) for _ in range(RUNS))
        yield Figure(f"What {PROBLEMS} problem files add", own - plain, "s", under=1)
        with Server("--lessons", course) as server, laptop() as page:
            visit(page, f"{server.url}/?n=4")
            waits = [visit(page, f"{server.url}/?problem=p{4 * at + 1}") for at in range(RUNS)]
            yield Figure("One of them is drawn, from its request", median(waits), "ms", under=1000)
            page.add_init_script(ONCE)
            tab = Writer(page, server).open("/write")
            tab.run()
            verdicts = []
            for number, name in enumerate(("count-vowels", "mirror", "stairs")):
                tab("#problem").select_option(f"p{number}")
                tab.type(exercises(catalog_of())[name]["python"]["solution"])
                verdicts.append(verdict_after(tab))
            yield Figure(
                "The first Run to the verdict, slowest of three", max(verdicts), "s", under=0.5
            )
