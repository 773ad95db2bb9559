"""Measures how often a mistake gets its line and a fix, and how long marking a class takes."""

import contextlib
import json
import subprocess
import time
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import psutil

from solver.judging.diagnosis import diagnose
from solver.programs.judges import judge, judge_for
from solver.programs.options import Options
from solver.tracing.script import parse, read
from tests.support.mistakes import mistakes
from tests.support.programs import PROGRAMS
from tests.support.running import COMMAND, run

from .figures import Figure, seconds

CLASS = 200


def measure() -> Iterator[Figure]:
    shown, named, fixed, times = [], [], [], []
    for mistake in mistakes().values():
        start = time.perf_counter()
        script, options = parse("mine.py", mistake.code), Options(problem=mistake.problem)
        verdict = judge(script, options)
        found = diagnose(judge_for(script, options), verdict)
        times.append(time.perf_counter() - start)
        shown.append(verdict.line in mistake.guilty)
        named.append(bool(found and found.line in mistake.guilty))
        fixed.append(bool(found and found.after and times[-1] < 5))
    count = len(times)
    yield Figure(
        "Baseline: the line where the fault shows is the guilty one", 100 * sum(shown) / count, "%"
    )
    yield Figure(
        f"`cause_line` is the guilty line, of {count} mistakes",
        100 * sum(named) / count,
        "%",
        at_least=80,
    )
    yield Figure("A fix is found within 5 s", 100 * sum(fixed) / count, "%", at_least=60)
    yield Figure(
        f"Verdict, cause and fix (median; the slowest took {max(times):.1f} s)",
        median(times),
        "s",
        under=5,
    )
    yield _older_programs()
    yield from _grading()
    yield from _homework()


def _older_programs() -> Figure:
    """Measure the fix rate on wrong queens programs, some of which have more than one mistake."""
    scripts = [read(file) for file in sorted((PROGRAMS / "wrong").glob("*.py"))]
    options = Options(seconds=2)
    found = [diagnose(judge_for(script, options), judge(script, options)) for script in scripts]
    share = 100 * sum(bool(one and one.after) for one in found) / len(found)
    return Figure(
        f"A fix is found for the {len(found)} programs in `tests/programs/wrong`", share, "%"
    )


def _grading() -> Iterator[Figure]:
    """Time the marking of free-form queens programs, the slowest kind. A third are wrong."""
    right = sorted((PROGRAMS / "correct").glob("*.py"))
    wrong = [one for one in sorted((PROGRAMS / "wrong").glob("*.py")) if one.stem != "never_ends"]
    files = [*islice(cycle(right), CLASS - CLASS // 3), *islice(cycle(wrong), CLASS // 3)]
    with TemporaryDirectory() as folder:
        for number, file in enumerate(files):
            Path(folder, f"{number:03}.py").write_bytes(file.read_bytes())
        some = sorted(Path(folder).iterdir())[::10]
        alone = sum(seconds(lambda file=file: run("check", file)) for file in some)  # type: ignore[misc]
        yield Figure("Baseline: one `check` for each, scaled from a tenth of them", alone * 10, "s")
        start = time.perf_counter()
        rows = run("check", folder, "--json", timeout=600).stdout.splitlines()
        judged = sum(json.loads(row)["verdict"] != "unknown" for row in rows)
        yield Figure(
            f"`check` of a folder of {len(rows)}, {judged} with a firm verdict",
            time.perf_counter() - start,
            "s",
            under=60,
        )


def _homework() -> Iterator[Figure]:
    """Mark a class on a teacher's problem, and then ten classes. Half of the files are wrong."""
    problem = PROGRAMS / "homework/fold_digits.py"
    wrong = [one.read_text("utf-8") for one in sorted(problem.with_suffix("").glob("*.py"))]
    texts = [text for one in wrong for text in (problem.read_text("utf-8"), one)]
    (verdicts, causes, memory), large = (
        _mark(problem, texts, size) for size in (CLASS, 10 * CLASS)
    )
    yield Figure(f"{CLASS} files for a teacher's problem: every verdict", verdicts, "s", under=15)
    yield Figure("Every cause too", causes, "s", under=120)
    yield Figure("Peak memory, with the workers", memory, "MB")
    yield Figure(f"{10 * CLASS:,} files: the time, against that", large[1] / causes, "×", under=12)
    yield Figure("The memory, against that", large[2] / memory, "×", under=1.25)


def _mark(problem: Path, texts: list[str], size: int) -> tuple[float, float, float]:
    """Return the seconds until the verdicts, those until the end, and the peak megabytes."""
    with TemporaryDirectory() as folder:
        (handed := Path(folder, "class")).mkdir()
        for number, text in enumerate(islice(cycle(texts), size)):
            (handed / f"{number:04}.py").write_text(f"{text}# {number}\n", "utf-8")
        output, start, verdicts, peak = Path(folder, "marks.csv"), time.perf_counter(), 0.0, 0
        command = [*COMMAND, "check", handed, "--problem", problem, "--output", output]
        process = psutil.Popen([*map(str, command)], stderr=subprocess.DEVNULL)
        while process.poll() is None:
            if not verdicts and output.exists() and output.stat().st_size:
                verdicts = time.perf_counter() - start
            with contextlib.suppress(psutil.Error):
                family = [process, *process.children(recursive=True)]
                peak = max(peak, sum(one.memory_info().rss for one in family))
            time.sleep(0.2)
        return verdicts, time.perf_counter() - start, peak / 1e6
