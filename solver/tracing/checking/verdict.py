"""Runs a program at a few sizes, and stops at the first that it gets wrong."""

from collections.abc import Callable
from dataclasses import dataclass

from ...messages import Json
from ..boards.shapes import Queens
from ..launch import Launch
from ..story import Story
from ..words import Phrase, ending_of, say
from . import causes, report
from .results import Results, Right, Wrong, reached, total

SIZES = (4, 5, 6)

# How a run can end with a result that is still worth reading.
_ORDERLY = ("done", "exit", "failure", "input")
_STOPPED = {"time": "timeout"} | dict.fromkeys(
    ("output", "input", "exit", "empty", "notebook", "large", "unreadable"), "unknown"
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

    def message(self, language: str = "en") -> str:
        return (" " if language == "en" else "").join(one.plain(language) for one in self.phrases)

    def public(self, language: str = "en") -> Json:
        known = {name: getattr(self, name) for name in ("n", "step", "line", "reason", "queens")}
        head = {"verdict": self.verdict, "message": self.message(language)}
        return head | {name: value for name, value in known.items() if value is not None}


def check(launch: Launch, wanted: int | None, story_at: Callable[[int | None], Story]) -> Verdict:
    """`story_at` runs the program at one size."""
    sizes = SIZES if launch.takes_n and not wanted else [launch.size(wanted, SIZES[0])]
    aims = frozenset(("all", "families", "one"))
    tried = []
    for size in sizes:
        story = story_at(size)
        n = size or story.n
        if story.trace.ending.cause not in _ORDERLY:
            return _stopped(story)
        if not n:
            return _unknown(story, 0)
        printed = report.read(story.trace, n)
        result = Results(printed, story, n).judge()
        if isinstance(result, Right) and not aims & result.aims:
            result = _fell_short(printed, story, n, aims)
        if not isinstance(result, Right):
            if story.trace.ending.cause in ("failure", "input"):
                return _stopped(story)
            return (
                _wrong(story, result, n, printed)
                if result and size
                else _unknown(story, n, printed)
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


def _fell_short(printed: report.Report, story: Story, n: int, aims: frozenset[str]) -> Wrong | None:
    """Each size looked right by itself, but no one aim explains them all."""
    if "all" not in aims or reached(story) == total(n):
        return None
    found = len(printed.boards) or reached(story)
    return Wrong("missing", printed.lines[-1], found) if found else None


def _wrong(story: Story, wrong: Wrong, n: int, printed: report.Report) -> Verdict:
    cause = causes.locate(story, wrong, n)
    if wrong.doubtful and not (cause and cause.is_fault):
        return _unknown(story, n, printed)
    phrases = [say(f"wrong.{wrong.kind}", n=n, count=wrong.count, total=total(n))]
    if not cause:
        return Verdict("wrong", phrases, n)
    phrases.append(say(f"cause.{cause.kind}", line=cause.line, **cause.values))
    queens = story.queens_at(cause.step) if story.board else None
    return Verdict("wrong", phrases, n, cause.step, cause.line, cause.kind, queens)


def _stopped(story: Story) -> Verdict:
    trace = story.trace
    cause, line, _ = trace.ending
    if trace.script.problem:
        return Verdict(
            _STOPPED.get(cause, "crashed"), ending_of(trace), line=line or None, reason=cause
        )
    step = story.last_run(line) or trace.steps
    phrases = [say("unknown.at", n=trace.n)] if trace.n else []
    phrases += ending_of(trace)[: 1 + bool(line)]
    queens = story.queens_at(step) if story.board else None
    verdict = _STOPPED.get(cause, "crashed")
    return Verdict(verdict, phrases, trace.n, step, line or None, cause, queens)


def _unknown(story: Story, n: int, printed: report.Report | None = None) -> Verdict:
    trace = story.trace
    if trace.ending.cause != "done" and not (printed and printed.boards):
        return _stopped(story)
    if len(trace.functions) == 1 and not trace.printed:
        phrases = [say("unknown.idle")]
    elif not n:
        phrases = [say("unknown.size")]
    elif printed and printed.lines:
        start = " ⏎ ".join(line.text for line in printed.lines[:3])[:80]
        phrases = [say("unknown.unclear", n=n, output="".join(filter(str.isprintable, start)))]
    else:
        phrases = [say("unknown.silent", n=n)]
    if story.board:
        phrases.append(say("unknown.seen", count=reached(story), total=total(n)))
    return Verdict("unknown", phrases, n or None)
