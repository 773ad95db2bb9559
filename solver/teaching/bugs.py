"""The programs of Find the bug. Each runs through the same tracer as a student's own."""

import tomllib
from functools import cache, partial
from pathlib import Path

from ..aliases import Json
from ..programs.offered import OfferedProgram
from ..programs.options import Options
from ..tracing.child_runner import run_in_child
from ..tracing.runner import Runner
from ..tracing.script import parse


@cache
def every_bug() -> dict[str, Json]:
    """Return every bug by its number, which is its address: a name would give the bug away."""
    listed = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))["program"]
    return {str(number): bug for number, bug in enumerate(listed, 1)}


def bugs() -> dict[str, Json]:
    """Return the bugs that are in queens programs, by their number."""
    return {number: bug for number, bug in every_bug().items() if "problem" not in bug}


def offer(bug: Json, runner: Runner = run_in_child) -> OfferedProgram:
    problem = bug.get("problem")
    name = f"{(problem or 'queens').replace('-', '_')}.py"
    options = Options(
        runner=runner,
        resizes=False,
        strict=True,
        problem=problem,
        input=bug.get("input"),
        calls_itself=True,
        as_queens=True,
    )
    return OfferedProgram(partial(parse, name, bug["code"]), options)


def offered(runner: Runner = run_in_child) -> dict[str, OfferedProgram]:
    return {f"bug-{number}": offer(bug, runner) for number, bug in every_bug().items()}
