"""Runs a program at a few sizes, and stops at the first that it gets wrong."""

from collections.abc import Callable
from dataclasses import dataclass, field

from ..messages import Json
from ..phrases import Phrase, say
from ..problems.problem import Arguments
from ..problems.queens.boards.shapes import Queens
from ..problems.queens.history import BoardHistory
from ..problems.queens.launch import Launch
from ..problems.queens.output import report
from ..problems.queens.output.results import Results, Right, Wrong, reached, total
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

    def message(self, language: str = "en") -> str:
        return (" " if language == "en" else "").join(one.plain(language) for one in self.phrases)

    def public(self, language: str = "en") -> Json:
        known = {name: getattr(self, name) for name in ("n", "step", "line", "reason", "queens")}
        head = {"verdict": self.verdict, "message": self.message(language)}
        return (
            head
            | self.details
            | {name: value for name, value in known.items() if value is not None}
        )


def check(
    launch: Launch,
    wanted: int | None,
    history_at: Callable[[int | None], BoardHistory],
    strict: bool = False,
) -> Verdict:
    """`history_at` runs the program at one size. `strict` is as in `causes.locate`."""
    sizes = SIZES if launch.takes_n and not wanted else [launch.size(wanted, SIZES[0])]
    aims = frozenset(("all", "families", "one"))
    tried = []
    for size in sizes:
        history = history_at(size)
        n = size or history.n
        if history.trace.ending.cause not in _ORDERLY:
            return _stopped(history)
        about_queens = bool(history.board) or history.trace.says_queens
        if not n:
            return _unknown(history, 0) if about_queens else _another_program(history)
        printed = report.read(history.trace, n)
        result = Results(printed, history, n).judge()
        if isinstance(result, Right) and not aims & result.aims:
            result = _fell_short(printed, history, n, aims)
        # The right count at one size may be chance. A board, or three right counts, is not.
        evident = isinstance(result, Right) and (
            len(sizes) > 1 or printed.boards or _counts(printed, n)
        )
        if not about_queens and not evident:
            return _another_program(history)
        if not isinstance(result, Right):
            if history.trace.ending.cause in ("failure", "input"):
                return _stopped(history)
            return (
                _wrong(history, result, n, printed, strict)
                if result and size
                else _unknown(history, n, printed)
            )
        aims &= result.aims
        tried.append(str(n))
    aim = next(aim for aim in ("all", "one", "families") if aim in aims)
    phrases = [say(f"correct.{aim}", sizes=", ".join(tried))]
    if launch.call:  # the file may print something else when it is run by itself
        phrases.append(say("correct.called", call=launch.call))
    elif not launch.takes_n and not wanted:
        phrases.append(say("correct.fixed"))
    return Verdict("correct", phrases)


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


def _stopped(history: BoardHistory) -> Verdict:
    trace = history.trace
    cause, line, _ = trace.ending
    if trace.script.problem:
        return Verdict(
            STOPPED.get(cause, "crashed"), ending_of(trace), line=line or None, reason=cause
        )
    step = history.outline.last_run(line) or trace.steps
    sized = trace.launch.takes_n or history.board or trace.says_queens
    n = trace.n if sized else None
    phrases = [say("unknown.at", n=n)] if n else []
    phrases += ending_phrases(trace.ending, trace.seconds)
    queens = history.queens_at(step) if history.board else None
    verdict = STOPPED.get(cause, "crashed")
    return Verdict(verdict, phrases, n, step, line or None, cause, queens)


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
