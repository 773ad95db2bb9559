"""Measures the first board, a step and a jump, in turns with the last release."""

import random
import shutil
import subprocess
import sys
import tarfile
from collections import defaultdict
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Page

from solver.algorithms import ALGORITHMS
from solver.libraries import BUILT
from tests.support.reference import ROOT
from tests.support.running import Server

from .figures import Figure, percentile
from .pages import jumps, laptop, visit
from .player import PRESSES, TWO_FRAMES_MS

RELEASE = "dd738d6"
JUMP_MS = 100
SHARE_OF_TARGET = 2 / 3  # the rest is kept for a busy machine


def measure() -> Iterator[Figure]:
    with TemporaryDirectory() as folder, laptop() as page:
        roots = {"today": ROOT, RELEASE: _check_out(Path(folder))}
        firsts = defaultdict(list)
        for name, root in [*roots.items()] * 9:
            with Server(root=root) as server:
                firsts[name].append(visit(page, server.url))
                page.goto("about:blank")
        before = median(firsts[RELEASE])
        what = "First board, from the request, on a new server (median)"
        yield Figure(f"Baseline, {RELEASE}: {what.lower()}", before, "ms")
        yield Figure(what, median(firsts["today"]), "ms", under=round(1.05 * before))

        with Server() as today, Server(root=roots[RELEASE]) as released:
            for what, times_of, target in (
                ("Step to the painted frame, n=12", _steps, TWO_FRAMES_MS),
                ("Jump to the painted board, n=16", _jumps, JUMP_MS),
            ):
                turns = [
                    [percentile(times_of(page, server, name), 95) for server in (released, today)]
                    for name in ALGORITHMS
                ]
                before, now = map(max, zip(*turns, strict=True))
                what += ", slowest algorithm (p95)"
                yield Figure(f"Baseline, {RELEASE}: {what.lower()}", before, "ms")
                yield Figure(what, now, "ms", under=round(SHARE_OF_TARGET * target, 1))


def _check_out(folder: Path) -> Path:
    archive = subprocess.run(["git", "archive", RELEASE], cwd=ROOT, check=True, capture_output=True)
    with tarfile.open(fileobj=BytesIO(archive.stdout)) as files:
        files.extractall(folder)
    # Its servers would fetch their libraries while being timed. The main page uses none of
    # them, so today's stand in, marked as that release's own.
    shutil.copytree(BUILT, folder / BUILT.relative_to(ROOT))
    stamp = "from solver.libraries import BUILT, _stamp; (BUILT / 'stamp').write_text(_stamp())"
    subprocess.run([sys.executable, "-c", stamp], cwd=folder, check=True)
    return folder


def _steps(page: Page, server: Server, algorithm: str) -> list[float]:
    visit(page, f"{server.url}/?algorithm={algorithm}&n=12&step=950")
    return list(page.evaluate(PRESSES, ["ArrowRight", 950, 1]))


def _jumps(page: Page, server: Server, algorithm: str) -> list[float]:
    with server.socket() as client:
        last = client.ask("overview", algorithm=algorithm, n=16)["overview"]["steps"]
    chance = random.Random(algorithm)
    visit(page, f"{server.url}/?algorithm={algorithm}&n=16")
    return jumps(page, [chance.randrange(last) for _ in range(80)])
