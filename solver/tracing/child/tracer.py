"""Turns Python's trace events for one file into steps."""

import dis
import inspect
import sys
from types import FrameType
from typing import Any

from .. import records
from ..lines import CONTENTS, NOTHING, OTHER_NAMES, OWN_NAMES, Lines
from ..records import CALL, LINE, RAISE, RESUME, RETURN, YIELD
from ..values import freeze
from .log import Log
from .variables import Scope, Variables

DEEPEST = 1100  # a little more than Python allows, unless the program raises that limit

_FOLDED = frozenset(["<listcomp>", "<setcomp>", "<dictcomp>", "<genexpr>", "<lambda>"])
_RETURNS = {code for name, code in dis.opmap.items() if name in ("RETURN_VALUE", "RETURN_CONST")}
_SUSPENDS = inspect.CO_GENERATOR | inspect.CO_COROUTINE | inspect.CO_ASYNC_GENERATOR


class Tracer:
    def __init__(self, filename: str, module: str, lines: Lines, log: Log) -> None:
        self._filename = filename
        self._effects, self._folded = lines.effects, lines.folded
        self._log = log
        self._variables = Variables(module, self._note_shared)
        self._stack: list[Scope] = []
        self._functions: dict[int, tuple[int, frozenset[str]]] = {}  # by the id of their code
        self._open_calls = [1]  # of each function; 0 is the file itself
        self._recursive: set[int] = set()
        self._suspended: dict[FrameType, int] = {}  # with their first step
        self._shared: set[tuple[str, bool]] = set()
        self._effect = NOTHING  # of the line that has been running

    def on_call(self, frame: FrameType, event: str, arg: object) -> Any:
        code = frame.f_code
        if code.co_filename != self._filename or code.co_name in _FOLDED:
            return None
        if not self._stack:
            self._stack.append(Scope(frame, 0, 0, frozenset()))
            self._effect = OWN_NAMES
            return self._on_event
        if not code.co_flags & inspect.CO_OPTIMIZED:  # the body of a class
            return None
        if len(self._stack) > DEEPEST:
            return self._cut()
        function, hidden = self._functions.get(id(code)) or self._introduce(frame)
        if self._open_calls[function] and function not in self._recursive:
            self._recursive.add(function)
            others = {scope.function for scope in self._stack} - {function}
            self._log.write(records.RECURSES, (function, others))
        self._open_calls[function] += 1
        self._stack.append(Scope(frame, function, len(self._stack), hidden))
        self._effect = max(self._effect, OWN_NAMES)
        if first := self._suspended.get(frame):
            self._step(RESUME, frame.f_lineno, (function, first))
        else:
            self._step(CALL, frame.f_lineno, function)
            if code.co_flags & _SUSPENDS:
                self._suspended[frame] = self._log.count
        return self._on_event

    def _on_event(self, frame: FrameType, event: str, arg: Any) -> Any:
        scope = self._stack[-1]
        if event == "line":
            line = frame.f_lineno
            if line in self._folded:
                line = self._folded[line]
                if line == scope.line:
                    return self._on_event
            scope.line = line
            scope.raised = ""
            self._step(LINE, line, None)
            self._effect = self._effects.get(line, CONTENTS)
        elif event == "return":
            self._leave(scope, arg)
        elif event == "exception" and arg[0] is not StopIteration:
            scope.raised = arg[0].__name__
        return self._on_event

    def _leave(self, scope: Scope, value: object) -> None:
        frame = scope.frame
        line = scope.line or frame.f_lineno or 0
        if not scope.depth:
            self._step(LINE, 0, None)  # the last step, with what the last line changed
            return
        if frame.f_code.co_code[frame.f_lasti] in _RETURNS:
            kind = RETURN
        else:
            kind = YIELD if frame in self._suspended and not scope.raised else RAISE
        self._step(kind, line, (scope.raised or "Exception") if kind == RAISE else freeze(value))
        if kind != YIELD:
            self._suspended.pop(frame, None)
        self._variables.release(self._stack.pop())
        self._open_calls[scope.function] -= 1
        self._effect = self._effects.get(self._stack[-1].line, CONTENTS)

    def _step(self, kind: int, line: int, more: object) -> None:
        variables, log = self._variables, self._log
        if effect := self._effect:
            self._effect = NOTHING
            if effect >= CONTENTS:
                variables.scan_contents()
            for scope in self._stack if effect == OTHER_NAMES else ():
                variables.scan(scope)
                variables.scan_fields(scope)
            variables.scan(self._stack[-1])
        if changes := variables.changes or None:
            variables.changes = []
        log.steps.append((kind, line, changes, more))
        if len(log.steps) >= log.room:
            log.flush()
            if log.full:
                self._cut()

    def _introduce(self, frame: FrameType) -> tuple[int, frozenset[str]]:
        code = frame.f_code
        owned = {name for scope in self._stack for name in scope.frame.f_code.co_cellvars}
        known = len(self._open_calls), frozenset(code.co_freevars) & owned
        self._functions[id(code)] = known
        self._open_calls.append(0)
        self._log.write(records.FUNCTION, (code.co_name, code.co_varnames[: code.co_argcount]))
        return known

    def _note_shared(self, name: str, grew: bool) -> None:
        if (name, grew) not in self._shared:
            self._shared.add((name, grew))
            self._log.write(records.SHARED, (self._log.count + 1, name, grew))

    def _cut(self) -> None:
        sys.settrace(None)
        self._log.write(records.CUT)
