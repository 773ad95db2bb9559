"""The programs of Find the bug. Each runs through the same tracer as a student's own."""

import tomllib
from functools import cache, partial
from pathlib import Path

from ..messages import Json
from ..tracing.exhibit import Exhibit
from ..tracing.script import parse
from ..tracing.study import Options


@cache
def bugs() -> dict[str, Json]:
    """By their number, which is their address: a name would give the bug away."""
    listed = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))["program"]
    return {str(number): bug for number, bug in enumerate(listed, 1)}


def exhibits() -> dict[str, Exhibit]:
    return {
        f"bug-{number}": Exhibit(partial(parse, "queens.py", bug["code"]), Options(resizes=False))
        for number, bug in bugs().items()
    }
