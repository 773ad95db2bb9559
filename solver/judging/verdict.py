"""Runs a program at a few sizes, and stops at the first that it gets wrong."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from typing import Literal, Protocol

from ..messages import Json
from ..phrases import Phrase, plain, say
from ..problems.problem import Arguments
from ..problems.queens.boards.shapes import Queens
from ..problems.queens.history import BoardHistory
from ..problems.queens.launch import Launch
from ..problems.queens.output import report
from ..problems.queens.output.results import Results, Right, Wrong, reached, total
from ..problems.queens.searching import has_searched
from ..problems.queens.sized_trace import SizedTrace
from ..tracing.records import Ending
from ..words import ending_of, ending_phrases
from . import causes

SIZES = (4, 5, 6)

# How a run can end with a result that is still worth reading.
_ORDERLY = ("done", "exit", "failure", "input")
STOPPED = {"time": "timeout"} | dict.fromkeys(
    (
        "output",
        "input",
        "exit",
        "empty",
        "notebook",
        "large",
        "unreadable",
        "language",
        "archive",
        "document",
        "engine",
        "import",
        "require",
        "async",
    ),
    "unknown",
)


@dataclass(frozen=True)
class Verdict:
    verdict: str
    phrases: list[Phrase]
    n: int | None = None
    step: int | None = None
    line: int | None = None
    reason: str | None = None
    queens: Queens | None = None
    # Of a problem's function: the calls that show the failure, and `input`, `expected` and `got`.
    cases: tuple[Arguments, ...] = ()
    details: Json = field(default_factory=dict)
    passed: int = 0  # of the cases or sizes
    tried: int = 0

    def message(self, language: str = "en") -> str:
        return plain(self.phrases, language)

    def public(self, language: str = "en") -> Json:
        known = {name: getattr(self, name) for name in ("n", "step", "line", "reason", "queens")}
        head = {"verdict": self.verdict, "message": self.message(language)}
        return (
            head
            | self.details
            | {name: value for name, value in known.items() if value is not None}
        )


class Runs(Protocol):
    def __call__(self, n: int | None, how: Literal["whole", "brief", "twice"]) -> BoardHistory:
        """`brief` traces only its start, and `twice` is of the second of two calls."""


def check(
    launch: Launch,
    wanted: int | None,
    runs: Runs,
    strict: bool = False,
    require: Collection[str] = (),
    also: int | None = None,
) -> Verdict:
    """`strict` is as in `causes.locate`. `also` is a size to try after the usual ones."""
    sizes = [launch.size(wanted, SIZES[0])]
    if launch.takes_n and not wanted:
        sizes = [*SIZES]
    elif launch.literal and not wanted:
        sizes += [size for size in SIZES[1:] if size not in sizes]
    if also and also not in sizes and (launch.takes_n or launch.literal):
        sizes.append(also)
    aims = frozenset(("all", "families", "one"))
    tried: list[int] = []
    recursed, one_of_many = False, len(sizes) > 1 and launch.takes_n
    for size in sizes:
        history = runs(size, "brief")
        found = _at_size(history, size, aims, one_of_many, bool(tried), strict)
        # From its start alone, only a whole and right result is taken.
        if history.trace.cut and (isinstance(found, Verdict) or not _is_plain(history, found)):
            history = runs(size, "whole")
            found = _at_size(history, size, aims, one_of_many, bool(tried), strict)
        if isinstance(found, Verdict):
            # Another size that was forced on the file counts only where it is surely wrong.
            if tried and launch.literal and found.verdict == "unknown":
                continue
            smaller = [one for one in sizes[1:] if not tried and size and one and one < size]
            for other in smaller if found.verdict == "wrong" else ():  # which is easier to follow
                there = _at_size(runs(other, "whole"), other, aims, False, True, strict)
                if isinstance(there, Verdict) and there.verdict == "wrong":
                    return replace(there, tried=len(sizes))
            return replace(found, passed=len(tried), tried=len(sizes))
        aims, recursed = found, recursed or bool(history.trace.recursive)
        tried.append(size or history.n)
    if launch.how == "call" and (again := _called_again(runs(sizes[0], "twice"), tried[0])):
        return replace(again, tried=len(sizes))
    aim = next(aim for aim in ("all", "one", "families") if aim in aims)
    phrases = [say(f"correct.{aim}", sizes=", ".join(map(str, sorted(tried))))]
    if launch.call:  # the file may print something else when it is run by itself
        phrases.append(say("correct.called", call=launch.call))
    elif len(sizes) == 1 and not wanted:
        phrases.append(say("correct.fixed"))
    verdict = Verdict("correct", phrases, passed=len(tried), tried=len(tried))
    return required(verdict, require, {"all": aim == "all", "recursion": recursed})


def check_output(trace: SizedTrace, expected: str) -> Verdict:
    """Of a program that has one thing to print, and must recurse to find it."""
    if trace.ending.cause != "done":
        return ended(trace.ending, ending_of(trace))
    got = " ".join("".join(piece.text for piece in trace.printed).split())[:200]
    if got != expected:
        phrases = [say("case.prints", got=got, expected=expected)]
        return Verdict("wrong", phrases, reason="output")
    verdict = Verdict("correct", [say("case.mended", got=got)])
    return required(verdict, ["recursion"], {"recursion": bool(trace.recursive)})


def required(verdict: Verdict, require: Collection[str], has: dict[str, bool]) -> Verdict:
    """A correct program may still not be what was asked for."""
    for name in sorted(require):
        if not has[name]:
            return replace(
                verdict, verdict="wrong", phrases=[say(f"require.{name}")], reason=f"require-{name}"
            )
    return verdict


def _at_size(
    history: BoardHistory,
    size: int | None,
    aims: frozenset[str],
    one_of_many: bool,
    known: bool,
    strict: bool,
) -> Verdict | frozenset[str]:
    """The verdict, or if this run is right, what the program may still have set out to find.

    `known` says that a smaller size has shown it to be about queens.
    """
    trace = history.trace
    n = size or history.n
    if trace.ending.cause not in _ORDERLY:
        return _stopped(history)
    about_queens = known or bool(history.board) or trace.says_queens
    if not n:
        return _unknown(history, 0) if about_queens else _another_program(history)
    idle = len(trace.functions) == 1 and not trace.printed and trace.ending.cause == "done"
    if idle and about_queens and trace.launch.how == "argument":
        return Verdict("wrong", [say("wrong.uncalled")], n, reason="never-called")
    printed = report.read(trace, n)
    result = Results(printed, history, n, known).judge()
    if isinstance(result, Right) and not aims & result.aims:
        result = _fell_short(printed, history, n, aims)
    # The right count at one size may be chance. A board, or three right counts, is not.
    evident = isinstance(result, Right) and (one_of_many or printed.boards or _counts(printed, n))
    if not about_queens and not evident:
        return _another_program(history)
    if isinstance(result, Right):
        if n > 3 and not has_searched(history):
            return Verdict("unknown", [say("unknown.unsearched")], n, reason="no-search")
        return aims & result.aims
    if trace.ending.cause in ("failure", "input"):
        return _stopped(history)
    return (
        _wrong(history, result, n, printed, strict)
        if result and size
        else _unknown(history, n, printed)
    )


def _is_plain(history: BoardHistory, aims: frozenset[str]) -> bool:
    """Whether its output alone shows it to be right."""
    numbers = history.trace.n and report.read(history.trace, history.trace.n).numbers
    return "all" in aims or not numbers


def _called_again(history: BoardHistory, n: int) -> Verdict | None:
    printed = report.read(history.trace, n)
    result = Results(printed, history, n).judge() if history.trace.ending.cause == "done" else None
    if not isinstance(result, Wrong) or result.doubtful:
        return None
    phrases = [
        say(f"wrong.{result.kind}", n=n, count=result.count, total=total(n)),
        say("wrong.again"),
    ]
    return Verdict("wrong", phrases, n, reason="state-left")


def _counts(printed: report.Report, n: int) -> bool:
    """Whether it states a number of solutions that no small program is likely to."""
    return total(n) >= 40 and any(number.value == total(n) for number in printed.numbers)


def _another_program(history: BoardHistory) -> Verdict:
    trace = history.trace
    idle = len(trace.functions) == 1 and not trace.printed
    if trace.ending.cause != "done" and (idle or trace.ending.cause != "exit"):
        return _stopped(history)
    return Verdict(
        "unknown", [say("unknown.idle" if idle else "unknown.other")], reason="not-queens"
    )


def failed(error: Exception) -> Verdict:
    """For a file that the tool itself could not get through."""
    detail = f"{type(error).__name__}: {error}"[:200]
    return Verdict("unknown", [say("unknown.internal", detail=detail)], reason="internal")


def _fell_short(
    printed: report.Report, history: BoardHistory, n: int, aims: frozenset[str]
) -> Wrong | None:
    """Each size looked right by itself, but no one aim explains them all."""
    if "all" not in aims or reached(history) == total(n):
        return None
    if counts := [number for number in printed.numbers if number.claims]:
        return Wrong("count", counts[0].line, counts[0].value)
    found = len(printed.boards) or reached(history)
    return Wrong("missing", printed.lines[-1], found) if found else None


def _wrong(
    history: BoardHistory, wrong: Wrong, n: int, printed: report.Report, strict: bool
) -> Verdict:
    cause = causes.locate(history, wrong, n, strict)
    if wrong.doubtful and not (cause and cause.is_fault):
        return _unknown(history, n, printed)
    phrases = [say(f"wrong.{wrong.kind}", n=n, count=wrong.count, total=total(n))]
    if not cause:
        return Verdict("wrong", phrases, n)
    phrases.append(say(f"cause.{cause.kind}", line=cause.line, **cause.values))
    queens = history.queens_at(cause.step) if history.board else None
    return Verdict("wrong", phrases, n, cause.step, cause.line, cause.kind, queens)


def ended(ending: Ending, phrases: list[Phrase]) -> Verdict:
    """On a program that could not run, or not to its end."""
    cause, line, _ = ending
    return Verdict(STOPPED.get(cause, "crashed"), phrases, line=line or None, reason=cause)


def _stopped(history: BoardHistory) -> Verdict:
    trace = history.trace
    if trace.script.problem:
        return ended(trace.ending, ending_of(trace))
    step = history.outline.last_run(trace.ending.line) or trace.steps
    sized = trace.launch.takes_n or history.board or trace.says_queens
    n = trace.n if sized else None
    phrases = [say("unknown.at", n=n)] if n else []
    phrases += ending_phrases(trace.ending, trace.seconds, trace.spelling)
    queens = history.queens_at(step) if history.board else None
    return replace(ended(trace.ending, phrases), n=n, step=step, queens=queens)


def _unknown(history: BoardHistory, n: int, printed: report.Report | None = None) -> Verdict:
    trace = history.trace
    if trace.ending.cause != "done" and not (printed and printed.boards):
        return _stopped(history)
    if len(trace.functions) == 1 and not trace.printed:
        phrases = [say("unknown.idle")]
    elif not n:
        phrases = [say("unknown.size")]
    elif printed and printed.lines:
        start = " ⏎ ".join(line.text for line in printed.lines[:3])[:80]
        phrases = [say("unknown.unclear", n=n, output="".join(filter(str.isprintable, start)))]
    else:
        phrases = [say("unknown.silent", n=n)]
    if history.board:
        phrases.append(say("unknown.seen", count=reached(history), total=total(n)))
    return Verdict("unknown", phrases, n or None)
