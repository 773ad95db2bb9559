"""Says how a program is run, and what it is judged by. Each kind of judging has its own options."""

from dataclasses import dataclass

from ..problems.catalog import BUILT_IN, Catalog
from ..tracing.child_runner import run_in_child
from ..tracing.records import USUAL_SECONDS
from ..tracing.runner import Runner


@dataclass(frozen=True, kw_only=True)
class Options:
    """Holds what every kind of judging has."""

    seconds: float = USUAL_SECONDS
    runner: Runner = run_in_child
    require: frozenset[str] = frozenset()  # `all`, `recursion`
    input: str | None = None  # of the problem, or else what the program reads


@dataclass(frozen=True, kw_only=True)
class ProgramOptions(Options):
    """Holds the options for a program that has no problem, and may be about queens."""

    n: int | None = None
    call: str | None = None
    resizes: bool = True  # whether a page may choose another n
    strict: bool = False  # as in `causes.locate`
    as_queens: bool | None = None  # what the user says it is; None goes by its own evidence


@dataclass(frozen=True, kw_only=True)
class ProblemOptions(Options):
    """Holds the options for a file that defines a problem's function."""

    problem: str
    catalog: Catalog = BUILT_IN  # in which the problem is found
    calls_itself: bool = False  # the file runs the input by itself
    is_for_marks: bool = False  # every case is run, however many of them meet the time limit


@dataclass(frozen=True, kw_only=True)
class OutputOptions(Options):
    """Holds the options for the repair of a bug, which is judged by what it prints."""

    prints: str
    problem: str  # one of ours, whose picture it gets
