"""Defines the options of a check: how to run a program, and what to judge it by."""

from dataclasses import dataclass

from ..problems.catalog import BUILT_IN, Catalog
from ..tracing.child_runner import run_in_child
from ..tracing.records import USUAL_SECONDS
from ..tracing.runner import Runner


@dataclass(frozen=True)
class Options:
    n: int | None = None
    call: str | None = None
    seconds: float = USUAL_SECONDS
    resizes: bool = True  # whether a page may choose another n
    runner: Runner = run_in_child
    strict: bool = False  # as in `causes.locate`
    problem: str | None = None  # the problem whose function the file defines
    input: str | None = None  # of the problem, or else what the program reads
    calls_itself: bool = False  # the file runs that input by itself
    prints: str | None = None  # with that, all that it is judged by
    require: frozenset[str] = frozenset()  # `all`, `recursion`
    is_for_marks: bool = False  # every case is run, however many of them meet the time limit
    as_queens: bool | None = None  # what the user says it is; None goes by its own evidence
    catalog: Catalog = BUILT_IN  # in which `problem` is found
