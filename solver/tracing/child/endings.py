"""Turns the exception that stopped a program, or one call of it, into an Ending."""

import re
import sys

from ...ending import Ending
from ..records import IS_CUT
from ..values import safe_text
from .turtle.paper import Unsupported

NEWER_NAMES = (
    r"^(module '(itertools|math|copy|typing)' .*|cannot import name )"
    r"'(batched|sumprod|fma|replace|override)'"
)
PYTHON_2_NAMES = ("xrange", "raw_input", "unicode")


class GivenFailed(Exception):
    """Reports that a problem's given code failed, which is no fault of the student's."""


def ending_of(error: BaseException, filename: str, starved_at: int = 0) -> Ending:
    lines, trail = [], error.__traceback__
    while trail:
        if trail.tb_frame.f_code.co_filename == filename:
            lines.append(trail.tb_lineno)
        trail = trail.tb_next
    lines = [line or 0 for line in lines] or [0]
    return _ending(error, lines, starved_at)._replace(origin=lines[0])


def _ending(error: BaseException, lines: list[int], starved_at: int) -> Ending:
    """Return the Ending for an error. `lines` are those of the open calls, from the outermost."""
    line = lines[-1]
    if isinstance(error, SystemExit):
        return Ending("exit" if error.code in (None, 0) else "failure", line, _brief(error.code))
    if isinstance(error, EOFError) or (line and line == starved_at):
        return Ending("input", line)
    if isinstance(error, RecursionError):
        return Ending(
            "recursion", max(set(lines), key=lines.count), "RecursionError", depth=len(lines)
        )
    if isinstance(error, Unsupported):
        return Ending("turtle", line, str(error))
    if isinstance(error, GivenFailed) or _wants_what_is_not_given(error):
        return Ending("given", 0, _brief(error).partition(" (/")[0])
    if isinstance(error, MemoryError):
        return Ending("memory", line)
    if isinstance(error, NameError) and error.name in PYTHON_2_NAMES:
        return Ending("python2", line, error.name)
    is_missing = isinstance(error, AttributeError | ImportError) and sys.version_info < (3, 14)
    if is_missing and re.search(NEWER_NAMES, str(error)):
        return Ending("newer", line, sys.version.split()[0])
    name = type(error).__name__
    if sys.platform == "emscripten":  # what the sandbox lacks may well be there outside it
        if isinstance(error, ImportError) and error.name not in sys.modules:
            return Ending("import", line, error.name or "")
        if isinstance(error, OSError) and error.errno:
            return Ending("outside", line, f"{name}: {_brief(error)}")
    return Ending("exception", line, f"{name}: {_brief(error)}".removesuffix(": "))


def _wants_what_is_not_given(error: BaseException) -> bool:
    """Return whether a name is missing from a teacher's module, whose whole text may have it."""
    if isinstance(error, ImportError):
        return hasattr(sys.modules.get(error.name or ""), IS_CUT)
    return (
        isinstance(error, AttributeError)
        and type(error.obj) is type(sys)
        and hasattr(error.obj, IS_CUT)
    )


def _brief(value: object) -> str:
    return safe_text(" ".join(str(value)[:200].split()))
