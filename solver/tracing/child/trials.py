"""Runs many edited copies of a program, each afresh, untraced, and for only so many lines."""

import contextlib
import io
import json
import sys
import time
import traceback
import types
import warnings
from collections.abc import Callable
from typing import Any

from ...languages.syntax import spliced
from .. import records
from .cases import Cases
from .compiling import compiled, is_imported
from .log import Log
from .turtle.module import install as install_turtle

MOST_PRINTED = 200_000
DEEPEST = 100  # calls
MOST_CRASHES = 2  # cases in a row, after which one edit of many is given up
LARGEST = 3000  # entries or digits of a variable; an edit can double one at each step


class _OverBudget(BaseException):
    pass


class _LimitedOutput(io.StringIO):
    def write(self, text: str) -> int:
        if self.tell() > MOST_PRINTED:
            raise _OverBudget
        return super().write(text)


def try_each(job: dict[str, Any], log: Log, show: Callable[[object], None]) -> None:
    """Write for each edit what it gave, the steps of each of its cases, and the lines that ran.

    It gave the results of its cases up to one that took too long, or else what it printed, or else
    None if it failed.
    """
    time.sleep = lambda seconds: None
    warnings.simplefilter("ignore")
    sys.setrecursionlimit(sum(1 for _ in traceback.walk_stack(None)) + DEEPEST)
    left = job["most_trial_steps"]
    for splices in job["trials"]:
        if log.has_ended or left < 0:
            return
        install_turtle(log)
        trial = _Trial(job)
        try:
            result = trial.run(spliced(job["text"], splices), show)
        except BaseException:
            result = trial.results or None
        finally:
            sys.settrace(None)
        steps = [*trial.steps, trial.count] if trial.count else trial.steps
        left -= sum(steps)
        log.write(records.RESULT, (result, (steps, sorted(trial.lines))))


class _Trial:
    def __init__(self, job: dict[str, Any]) -> None:
        self._job = job
        self.results: list[object] = []
        self.steps: list[int] = []
        self.lines: set[int] = set()
        self.count = 0  # of the steps since the last case

    def run(self, text: str, show: Callable[[object], None]) -> object:
        job = self._job
        code = compiled(text, job["path"], is_imported(job))
        module = types.ModuleType("program" if is_imported(job) else "__main__")
        sys.modules[module.__name__] = module
        names = vars(module)
        sys.stdin, sys.stdout = io.StringIO(job.get("input", "")), (screen := _LimitedOutput())
        if "cases" in job:
            cases = Cases(job, names, most_entries=max(LARGEST, job["most_steps"]))
            self._count_steps()
            exec(code, names)
            sys.stdout = cases.printed
            return self._run_cases(cases)
        self._count_steps()
        with contextlib.suppress(EOFError, SystemExit):
            exec(code, names)
        if job["call"]:
            names["n"] = job["n"]
            for _ in range(1 + job["twice"]):
                sys.stdout = screen = _LimitedOutput()
                show(eval(job["call"], names))
        return screen.getvalue().encode(errors="replace").decode()

    def _run_cases(self, cases: Cases) -> list[object]:
        crashes = 0
        for case in self._job["cases"]:
            self.count = 0
            self._count_steps()  # anew, since a RecursionError can end the counting
            self.results.append(result := cases.result_of(json.loads(case)))
            self.steps.append(self.count)
            self.count = 0
            crashes = crashes + 1 if cases.has_failed(result) else 0
            if crashes > MOST_CRASHES and len(self._job["trials"]) > 1:
                break
        return self.results

    def _count_steps(self) -> None:
        path, most, note = self._job["path"], self._job["most_steps"], self.lines.add

        def on_line(frame: types.FrameType, event: str, argument: object) -> Any:
            self.count += 1
            if self.count > most or (not self.count & 7 and _holds_too_much(frame)):
                raise _OverBudget
            note(frame.f_lineno or 0)
            return on_line

        sys.settrace(lambda frame, *_: on_line if frame.f_code.co_filename == path else None)


def _holds_too_much(frame: types.FrameType) -> bool:
    for value in frame.f_locals.values():
        kind = type(value)
        if kind in (list, str, tuple):
            if len(value) > LARGEST:
                return True
        elif kind is int and value.bit_length() > LARGEST:
            return True
    return False
