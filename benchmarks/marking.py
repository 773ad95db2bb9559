"""Measures how long marking a class takes, in the sandbox and with `--trust`."""

import contextlib
import subprocess
import time
from collections.abc import Iterator
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple

import psutil

from tests.support.programs import PROGRAMS
from tests.support.running import COMMAND, run

from .figures import Figure, seconds

CLASS = 200
PROBLEM = PROGRAMS / "homework/fold_digits.py"


class Marking(NamedTuple):
    verdicts: float  # seconds
    causes: float
    megabytes: float


def measure() -> Iterator[Figure]:
    yield from _homework()
    yield from _queens()


def _homework() -> Iterator[Figure]:
    """Mark a class on a teacher's problem, and then ten classes. Half of the files are wrong."""
    wrong = sorted(PROBLEM.with_suffix("").glob("*.py"))
    files = [file for mistake in wrong for file in (PROBLEM, mistake)]
    alone = median(seconds(partial(run, "check", file, "--problem", PROBLEM)) for file in wrong)
    yield Figure("One wrong file for a teacher's problem, with its cause (median)", alone, "s")
    trusted = _mark(files, CLASS, "--problem", PROBLEM, "--trust")
    yield Figure(
        f"Baseline: {CLASS} with `--trust`, every verdict", trusted.verdicts, "s", under=15
    )
    yield Figure("Every cause too", trusted.causes, "s", under=120)
    small, large = (_mark(files, size, "--problem", PROBLEM) for size in (CLASS, 10 * CLASS))
    yield Figure(f"{CLASS} in the sandbox, every verdict", small.verdicts, "s", under=60)
    yield Figure("Every cause too", small.causes, "s", under=240)
    yield Figure("Peak memory, with the workers", small.megabytes, "MB")
    yield Figure(
        f"{10 * CLASS:,}: the time, against that", large.causes / small.causes, "×", under=11
    )
    yield Figure("The memory, against that", large.megabytes / small.megabytes, "×", under=1.25)


def _queens() -> Iterator[Figure]:
    """Mark free-form queens programs, the slowest kind. A third are wrong."""
    right = sorted((PROGRAMS / "correct").glob("*.py"))
    wrong = [
        file for file in sorted((PROGRAMS / "wrong").glob("*.py")) if file.stem != "never_ends"
    ]
    files = [*islice(cycle(right), CLASS - CLASS // 3), *islice(cycle(wrong), CLASS // 3)]
    trusted, sandboxed = _mark(files, CLASS, "--trust"), _mark(files, CLASS)
    yield Figure(f"Baseline: {CLASS} queens programs with `--trust`", trusted.causes, "s", under=60)
    yield Figure("In the sandbox, every verdict", sandboxed.verdicts, "s", under=60)
    yield Figure("Every cause too", sandboxed.causes, "s", under=240)


def _mark(files: list[Path], size: int, *options: object) -> Marking:
    """Mark a class that hands in these files in turn."""
    with TemporaryDirectory() as folder:
        (handed := Path(folder, "class")).mkdir()
        for number, file in enumerate(islice(cycle(files), size)):
            (handed / f"{number:04}.py").write_bytes(file.read_bytes() + b"# %d\n" % number)
        output, start, verdicts, peak = Path(folder, "marks.csv"), time.perf_counter(), 0.0, 0
        command = [*COMMAND, "check", handed, *options, "--output", output]
        process = psutil.Popen([*map(str, command)], stderr=subprocess.DEVNULL)
        while process.poll() is None:
            if not verdicts and output.exists():
                verdicts = time.perf_counter() - start
            with contextlib.suppress(psutil.Error):
                family = [process, *process.children(recursive=True)]
                peak = max(peak, sum(member.memory_info().rss for member in family))
            time.sleep(0.2)
        return Marking(verdicts, time.perf_counter() - start, peak / 1e6)
