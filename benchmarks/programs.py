"""A student's program at n=8: traced, opened and checked, against running it plainly."""

import random
import subprocess
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from tests.support.programs import PROGRAMS
from tests.support.running import Server, run

from .figures import Figure, megabytes, percentile, seconds
from .pages import jumps, laptop, visit


def measure() -> Iterator[Figure]:
    for name in ("growing_list.py", "marking.py"):
        file = PROGRAMS / "correct" / name
        plain = seconds(partial(subprocess.run, [sys.executable, file, "8"], capture_output=True))
        yield Figure(f"Baseline: `python {name} 8`", plain, "s")
        start, peak = time.perf_counter(), 0.0
        with Server("watch", file, "--n", 8) as server, server.socket() as client:
            with ThreadPoolExecutor(1) as thread:
                ready = thread.submit(client.ask, "overview", program="file")
                while not ready.done():
                    peak = max(peak, megabytes(server))
                    time.sleep(0.02)
            steps = ready.result()["overview"]["steps"]
            what = f"`watch` of it, from the command until all {steps:,} steps are ready"
            yield Figure(what, time.perf_counter() - start, "s", under=3)
            yield Figure("Peak memory, server and child together", peak, "MB", under=200)
            with laptop() as page:
                visit(page, server.url)
                times = jumps(page, random.Random(1).sample(range(steps), 100))
            yield Figure("Jump to the painted board (p95)", percentile(times, 95), "ms", under=100)
        yield Figure(
            "`check` of it at n=4, 5 and 6", seconds(partial(run, "check", file)), "s", under=3
        )
        yield Figure("`check --n 8`", seconds(partial(run, "check", file, "--n", 8)), "s", under=3)
