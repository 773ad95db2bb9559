"""Defines what a judge needs of a problem's cases, whether they are calls or examples."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from ...aliases import Arguments, Json
from ...ending import Ending
from ...languages.spelling import Spelling, clipped
from ...phrases import Phrase, say
from ...problems.case import Case
from ...tracing.runner import Job
from ...tracing.sentences import ending_phrases
from ...tracing.snapshots import Snapshot
from ..submission import Submission
from ..verdict import Verdict, ended

LONGEST_SHOWN = 160  # characters of a value in a message or a cell


@dataclass(frozen=True)
class Row:
    """Holds the outcome of one case: what it gave, and its failure if it has one."""

    case: Case
    got: Json  # in the form of `Case.expected`
    failure: Verdict | None = None
    value: Any = None  # what it gave; this and `right` are set only where both are known and differ
    right: Any = None
    only_prints: bool = False  # it printed something, and returned nothing where a value is due
    may_be_accepted: bool = False  # its value differs, and the teacher's `accepts` decides
    on_repeat: bool = False  # it failed only when the same call was made again

    def public(self) -> Json:
        passed = None if self.failure and self.failure.verdict == "unknown" else not self.failure
        return table_row(self.case) | {"got": self.got, "passed": passed}


class Called(NamedTuple):
    """Records one call that a student's program made. Each value is plain, or else a `Written`."""

    name: str  # the problem's name for the function
    arguments: tuple[Any, ...]
    value: Any
    printed: str


class Written(NamedTuple):
    """Stands for a function by its name, or for objects by their snapshot."""

    name: str = ""
    objects: Snapshot | None = None


def table_row(case: Case) -> Json:
    return {"case": case.number, "call": case.call, "expected": case.expected}


class Suite(ABC):
    cases: list[Case]
    functions: dict[str, tuple[str, ...]]  # the parameters of each function to write
    spelling: Spelling

    @abstractmethod
    def typed(self, given: Arguments) -> Case:
        """Return the case of an input that the user has named."""

    @abstractmethod
    def job(self, submission: Submission, cases: Sequence[Case], seconds: float) -> Job:
        """Return the job that runs the cases in turn, untraced."""

    @abstractmethod
    def traced_job(self, submission: Submission, cases: Sequence[Case], seconds: float) -> Job:
        """Return the job that traces the last case, after the others have run."""

    @abstractmethod
    def rows(self, cases: Sequence[Case], results: Sequence[Any], quick: bool = False) -> list[Row]:
        """Judge each case that has its result. With `quick`, nothing more is run to do so."""

    @abstractmethod
    def reordered(self, case: Case, order: Sequence[int]) -> Case | None:
        """Return the case with the function's arguments in another order."""

    @abstractmethod
    def praise(self, submission: Submission) -> list[Phrase]:
        """Return what is said when every case passes."""

    @abstractmethod
    def judge_calls(self, calls: Sequence[Called]) -> list[Row | None]:
        """Judge each call by the solution's answer to it, where the solution has one."""

    def variations(self) -> list[Case]:
        """Return more cases that are like the examples, for a problem that has few."""
        return []

    def enlarged(self) -> list[Case]:
        """Return cases that are larger than the examples, and have no known answer."""
        return []

    def input_of(self, case: Case) -> str:
        """Return a case as the Input field would have it."""
        return one_line(case.call)

    def with_set_up(self, case: Case) -> tuple[Case, ...]:
        """Return the case after those that must run before it."""
        return (case,)

    def stopped(self, case: Case, ending: Ending, seconds: float) -> Row:
        """Return the row of a case that raised, or that met a limit."""
        verdict = ended(ending, ending_phrases(ending, seconds, self.spelling))
        phrases = [say("case.during", call=one_line(case.call)), *verdict.phrases]
        is_error = ending.cause in ("exception", "recursion")
        got = (
            {"fails": clipped(ending.detail, LONGEST_SHOWN)}
            if is_error
            else {"stops": ending.cause}
        )
        return Row(case, got, replace(verdict, phrases=phrases))


def one_line(text: str, joint: str = "; ") -> str:
    """Return a call, or what it printed, as it can stand in a sentence."""
    joint = " ⏎ " if ":\n" in text else joint  # a block cannot be put on one line
    return clipped(joint.join(map(str.strip, text.strip("\n").split("\n"))), LONGEST_SHOWN)
