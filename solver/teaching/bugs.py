"""The programs of Find the bug. Each runs through the same tracer as a student's own.

In a bug's file, `choices` are guesses at what it prints, `guilty` the lines that count as its bug,
and `fix` replaces one line. The one without a bug has neither. One with a `problem` and an `input`
says itself where it `first` parts from the mended program, and what that `prints`.
"""

import tomllib
from functools import cache
from pathlib import Path

from ..aliases import Json
from ..problems.catalog import Catalog

FOLDER = Path(__file__).with_name("bug_programs")


@cache
def every_bug() -> dict[str, Json]:
    """Return every bug by its number, which is its address: a name would give the bug away."""
    files = sorted(FOLDER.glob("*.toml"), key=lambda file: int(file.stem))
    return {file.stem: tomllib.loads(file.read_text("utf-8")) for file in files}


def bugs_in(catalog: Catalog) -> dict[str, Json]:
    """Return a course's bugs. One that is nearly the solution of a homework is left out."""
    bugs = every_bug().items()
    return {number: bug for number, bug in bugs if bug.get("problem") not in catalog.withheld}


def path_of(number: str) -> Path:
    return FOLDER / f"{number}.toml"


def withheld_in(catalog: Catalog) -> list[str]:
    """Return the numbers of the bugs that a course leaves out."""
    return [number for number in every_bug() if number not in bugs_in(catalog)]
