"""Runs a queens program at a few sizes, and stops at the first that it gets wrong."""

import ast
from collections.abc import Collection
from dataclasses import replace
from typing import Literal, Protocol

from ...languages.syntax import names_in
from ...phrases import say
from ...pictures.board.history import BoardHistory
from ...pictures.board.sized_trace import Launch
from ...tracing.sentences import flag_advice
from ..recursing import recursive_calls
from ..unjudged import is_idle
from ..verdict import Verdict, required, stopped
from . import causes
from .output import report
from .output.results import Results, Right, Wrong, reached, total
from .recognition import SIZES

# How a run can end with a result that is still worth reading.
_ORDERLY = ("done", "exit", "failure", "input")
PLAIN_MODULES = {"sys", "argparse", "time", "typing", "__future__"}


class Runs(Protocol):
    def __call__(self, n: int | None, how: Literal["whole", "brief", "twice"]) -> BoardHistory:
        """Run at size n. `brief` traces only the start, and `twice` the second of two calls."""


def check(
    launch: Launch,
    wanted: int | None,
    runs: Runs,
    strict: bool = False,
    require: Collection[str] = (),
    also: int | None = None,
) -> Verdict:
    """Return the verdict. `strict` is as in `causes.locate`, and `also` is one more size to try."""
    sizes = [launch.size(wanted, SIZES[0])]
    if launch.takes_n and not wanted:
        sizes = [*SIZES]
    elif launch.literal and not wanted:
        sizes += [size for size in SIZES[1:] if size not in sizes]
    if also and also not in sizes and (launch.takes_n or launch.literal):
        sizes.append(also)
    aims = frozenset(("all", "families", "one"))
    tried: list[int] = []
    recursed = False
    for size in sizes:
        history = runs(size, "brief")
        found = _at_size(history, size, aims, strict)
        # From its start alone, only a whole and right result is taken.
        if history.trace.cut and (isinstance(found, Verdict) or not _is_plain(history, found)):
            history = runs(size, "whole")
            found = _at_size(history, size, aims, strict)
        if isinstance(found, Verdict):
            # Another size that was forced on the file counts only where it is surely wrong.
            if tried and launch.literal and found.verdict == "unknown":
                continue
            smaller = [
                smaller
                for smaller in sizes[1:]
                if not tried and size and smaller and smaller < size
            ]
            for other in smaller if found.verdict == "wrong" else ():  # which is easier to follow
                there = _at_size(runs(other, "whole"), other, aims, strict)
                if isinstance(there, Verdict) and there.verdict == "wrong":
                    return replace(there, tried=len(sizes))
            found = replace(found, passed=len(tried), tried=len(sizes))
            has = {"all": "all" in aims, "recursion": recursed}
            return required(found, require, has) if found.score else found
        aims, recursed = found, recursed or ("recursion" in require and _has_recursed(history))
        tried.append(size or history.n)
    if launch.how == "call" and (again := _called_again(runs(sizes[0], "twice"), tried[0])):
        return replace(again, tried=len(sizes))
    aim = next(aim for aim in ("all", "one", "families") if aim in aims)
    phrases = [say(f"correct.{aim}", sizes=", ".join(map(str, sorted(tried))))]
    if launch.call:  # the file may print something else when it is run by itself
        phrases.append(say("correct.called", call=launch.call))
    elif launch.ignores_n:
        phrases.append(say("correct.ignored"))
    elif len(sizes) == 1 and not wanted:
        phrases.append(say("correct.fixed"))
    verdict = Verdict("correct", phrases, passed=len(tried), tried=len(tried))
    return required(verdict, require, {"all": aim == "all", "recursion": recursed})


def _has_recursed(history: BoardHistory) -> bool:
    """Return whether a run recursed more than once, which one call for show would not."""
    return recursive_calls(history.trace.script.tree, history.trace) > 1


def _at_size(
    history: BoardHistory, size: int | None, aims: frozenset[str], strict: bool
) -> Verdict | frozenset[str]:
    """Return the verdict if the run is wrong, and else the aims that the program may still have."""
    trace = history.trace
    n = size or history.n
    if trace.ending.cause not in _ORDERLY:
        return _stopped(history)
    if not n:
        return _unknown(history, 0)
    if is_idle(trace) and trace.ending.cause == "done" and trace.launch.how == "argument":
        return Verdict("wrong", [say("wrong.uncalled")], n, reason="never-called")
    printed = report.read(trace, n)
    result = Results(printed, history, n).judge()
    if isinstance(result, Right) and not aims & result.aims:
        result = _fell_short(printed, history, n, aims)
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
    """Return whether a run's output alone shows it to be right."""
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


def _fell_short(
    printed: report.Report, history: BoardHistory, n: int, aims: frozenset[str]
) -> Wrong | None:
    """Return what is wrong when each size looks right, but no single aim explains all sizes."""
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


def _stopped(history: BoardHistory) -> Verdict:
    trace = history.trace
    verdict = stopped(trace.script, trace)
    if not verdict.step:
        return verdict
    phrases = [say("unknown.at", n=trace.n), *verdict.phrases] if trace.n else verdict.phrases
    queens = history.queens_at(verdict.step) if history.board else None
    return replace(verdict, phrases=phrases, n=trace.n, queens=queens)


def _unknown(history: BoardHistory, n: int, printed: report.Report | None = None) -> Verdict:
    trace = history.trace
    if trace.ending.cause != "done" and not (printed and printed.boards):
        return _stopped(history)
    if is_idle(trace):
        phrases = [say("unknown.idle"), *flag_advice("call")]
    elif not n:
        phrases = [say("unknown.size"), *flag_advice("call")]
    elif printed and printed.lines:
        start = " ⏎ ".join(line.text for line in printed.lines[:3])[:80]
        phrases = [say("unknown.unclear", n=n, output="".join(filter(str.isprintable, start)))]
    else:
        phrases = [say("unknown.silent", n=n)]
    if history.board:
        phrases.append(say("unknown.seen", count=reached(history), total=total(n)))
    return Verdict("unknown", phrases, n or None)


def has_searched(history: BoardHistory) -> bool:
    """Return whether the program searched.

    In doubt it has, since a library's work leaves no trace.
    """
    trace = history.trace
    if trace.recursive or trace.cut or trace.script.helpers:
        return True
    ran = set(history.outline.lines)
    for node in ast.walk(trace.script.tree):
        match node:
            case ast.Import(names) if {name.name for name in names} - PLAIN_MODULES:
                return True
            case ast.ImportFrom(module) if module not in PLAIN_MODULES:
                return True
            case ast.Expr() | ast.Assign() | ast.AugAssign() | ast.Return() if node.lineno in ran:
                if _relates_variables(node):
                    return True
            case ast.If(test) | ast.While(test) if node.lineno in ran and _relates_variables(test):
                return True
    return False


def _relates_variables(node: ast.AST) -> bool:
    """Return whether code has a sum, a difference or a shift, as every test of a diagonal does."""
    for part in ast.walk(node):
        match part:
            case ast.BinOp(_, ast.LShift() | ast.RShift()):
                return True
            case ast.BinOp(
                ast.Name() | ast.Subscript() | ast.Call() as left,
                ast.Add() | ast.Sub(),
                ast.Name() | ast.Subscript() | ast.Call() as right,
            ):
                if names_in(left) and names_in(right):
                    return True
    return False
