"""Runs many edited copies of a program, each afresh, untraced, and for only so many lines."""

import contextlib
import io
import json
import sys
import time
import types
import warnings
from collections.abc import Callable
from typing import Any

from .. import records
from ..syntax import spliced
from .cases import Cases
from .log import Log
from .turtle.module import install as install_turtle

MOST_PRINTED = 200_000


class _Spent(BaseException):
    pass


class _Screen(io.StringIO):
    def write(self, text: str) -> int:
        if self.tell() > MOST_PRINTED:
            raise _Spent
        return super().write(text)


def try_each(job: dict[str, Any], log: Log, show: Callable[[object], None]) -> None:
    """Writes for each what it gave for its cases or else printed, or None if it failed."""
    time.sleep = lambda seconds: None
    warnings.simplefilter("ignore")
    sys.setrecursionlimit(sys.getrecursionlimit() - 700)
    for splices in job["trials"]:
        if log.has_ended:
            return
        install_turtle(log)
        try:
            result = _try(spliced(job["text"], splices), job, show)
        except BaseException:
            result = None
        finally:
            sys.settrace(None)
        log.write(records.RESULT, (result, None))


def _try(text: str, job: dict[str, Any], show: Callable[[object], None]) -> object:
    code = compile(text, job["path"], "exec", dont_inherit=True)
    module = types.ModuleType("program" if job["call"] else "__main__")
    sys.modules[module.__name__] = module
    names, left = vars(module), job["most_steps"]

    def count(frame: types.FrameType, event: str, argument: object) -> Any:
        nonlocal left
        left -= 1
        if left < 0:
            raise _Spent
        return count if frame.f_code.co_filename == job["path"] else None

    sys.stdin, sys.stdout = io.StringIO(job["input"]), (screen := _Screen())
    cases = Cases(job, names)
    sys.settrace(count)
    with contextlib.suppress(*() if job["cases"] else (EOFError, SystemExit)):
        exec(code, names)
    if job["cases"]:
        sys.stdout = cases.printed
        return [cases.result_of(json.loads(case)) for case in job["cases"]]
    if job["call"]:
        names["n"] = job["n"]
        for _ in range(1 + job["twice"]):
            sys.stdout = screen = _Screen()
            show(eval(job["call"], names))
    return screen.getvalue().encode(errors="replace").decode()
