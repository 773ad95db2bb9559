"""Defines the interface between what runs a program and all that studies it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol, TypeAlias

from .records import MOST_STEPS
from .trace import Trace

Files: TypeAlias = tuple[tuple[str, str], ...]  # each with its relative path and its text


@dataclass(frozen=True)
class Job:
    """Describes one run of one file."""

    path: str
    text: str
    seconds: float
    input: str = ""
    arguments: tuple[str, ...] = ()
    call: str = ""  # an expression to evaluate once the file has run; its value is printed
    # As JSON, and run untraced: arguments for `call`, or examples that run in the `setting`.
    cases: tuple[str, ...] = ()
    setting: str = ""  # as JSON; child/examples.py describes it
    traces_last: bool = False  # of the examples
    files: Files = ()  # they are laid in a new folder, from which it can import
    is_teachers: bool = False  # it holds a solution, so it shares no interpreter with a student
    unseen: tuple[int, ...] = ()  # lines at the top level that run without making steps
    ends_at_cut: bool = False  # it is stopped after `most_steps`, and does not run on
    line: int = 1  # where the call is said to stand
    n: int | None = None  # the value of `n` in the call, and of the number that is replaced
    replace: tuple[int, int] | None = None  # the line and column of a number in the text
    most_steps: int = MOST_STEPS  # past these it runs on untraced
    twice: bool = False  # the call is made once before, unseen, so that what it leaves behind shows
    counts_first: bool = False  # it is run once unseen, and refused if it passes `most_steps`
    # Edits, each as splices of the text. With these, each is run in place of the text, untraced,
    # and given up when one case has taken `most_steps`.
    trials: tuple[tuple[tuple[int, int, str], ...], ...] = ()
    most_trial_steps: int = 0  # for all the trials together; those after it are not run


class Interrupted(Exception):
    """Reports that a run failed for a cause outside the program, so another try may succeed."""


class Runner(Protocol):
    def __call__(self, job: Job, cancelled: Callable[[], bool]) -> Trace:
        """Run a job to its end, and return its trace.

        Raise Interrupted, also if `cancelled` says so.
        """


def as_lines(typed: str) -> str:
    """Return what a user typed as a job's input, in which every line has its end."""
    return typed.removesuffix("\n") + "\n" if typed else ""
