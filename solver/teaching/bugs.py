"""The programs of Find the bug. Each runs through the same tracer as a student's own."""

import tomllib
from functools import cache, partial
from pathlib import Path

from ..messages import Json
from ..programs.offered import OfferedProgram
from ..programs.study import Options
from ..tracing.script import parse


@cache
def bugs() -> dict[str, Json]:
    """By their number, which is their address: a name would give the bug away."""
    listed = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))["program"]
    return {str(number): bug for number, bug in enumerate(listed, 1)}


def offered() -> dict[str, OfferedProgram]:
    return {
        f"bug-{number}": OfferedProgram(
            partial(parse, "queens.py", bug["code"]), Options(resizes=False)
        )
        for number, bug in bugs().items()
    }
