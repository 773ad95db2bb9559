"""Finds the variable that a name means, in a call of a replay."""

from collections.abc import Sequence
from functools import cache
from itertools import islice
from typing import Any

from ...languages.spelling import NUMBERED, Value
from ...tracing.records import DICT, LIST
from ...tracing.values import number_in, thaw
from ..heap import target_of
from ..outline import Outline
from ..replay import Frame
from .evaluation import Variable
from .program_index import Function, ProgramIndex


class VariableFinder:
    def __init__(self, source: ProgramIndex, outline: Outline) -> None:
        self._source, self._functions = source, outline.trace.functions
        self._outline, self._edited = outline, outline.edited
        self._binds = cache(source.binds)
        self._can_change = cache(source.can_change)
        self._is_only_called = cache(source.is_only_called)

    def find(
        self, name: str, function: Function, stack: Sequence[Frame], start: int, end: int
    ) -> Variable | None:
        """Return the variable that a name such as `node.next.value` means in the top call.

        `function` is that call's code. Fields are read as they were at `start`. The line is over at
        `end`, or never if that is 0.
        """
        root, *fields = name.split(".")
        root = "this" if root == "self" and "this" in stack[-1].vars else root
        frame: Frame | None = stack[-1]
        while True:
            if frame and root in frame.vars:
                held, is_steady = frame.held.get(root), not self._can_change(root, function)
                if fields or number_in(frame.vars[root]):
                    return self._field(frame.number(root), fields, is_steady, start, end)
                is_edited = bool(held and (held.key in self._edited or not held.lasting))
                return Variable(frame.value(root) or 0, is_steady, is_edited)
            is_own = root in self._binds(function)
            if not function or (
                is_own and (not frame or self._source.language.declares_outer_names)
            ):
                return None
            outer = self._source.owners[function]
            frame = self._frame_of(outer, function, stack) if outer else stack[0]
            function = outer

    def _field(
        self, number: int, fields: list[str], is_steady: bool, start: int, end: int
    ) -> Variable | None:
        """Return what some fields of an object lead to, if it is plain or an instance."""
        heap, value = self._outline.heap, None
        for name in fields:
            now, later = heap.at(number, start), heap.at(number, end or self._outline.trace.steps)
            if not now or not later or (value := now.fields.get(name)) is None:
                return None
            if now.kind == DICT and self._source.language.declares_outer_names:
                return None  # in Python, a dict's entries are not its fields
            is_steady &= now is later
            number = target_of(value)
        if not number:
            return None if value is None or value == "…" else Variable(value, is_steady, False)  # type: ignore[arg-type]
        version = heap.at(number, start)
        if not version or version.kind in (LIST, DICT) or not version.kind[0].isupper():
            return None
        return Variable(
            f"{self._title(version.kind, version.fields)}{NUMBERED}{number}", is_steady, False
        )

    def _title(self, kind: str, fields: dict[str, Any]) -> str:
        """Return an instance's text as the tracer writes it, but with the fields of this step."""
        plain = (field for field in fields.values() if _is_label(field))
        shown = [*map(self._outline.trace.spelling.text_of, islice(plain, 1))]
        if len(fields) > len(shown):
            shown.append("…")
        return f"{kind}({', '.join(shown)})"

    def _frame_of(self, outer: Function, inner: Function, stack: Sequence[Frame]) -> Frame | None:
        """Return the open call whose variables an inner function uses, if that is certain."""
        name = self._source.name_of(outer)
        frames = [frame for frame in stack if self._functions[frame.function][0] == name]
        return frames[0] if len(frames) == 1 and self._is_only_called(inner) else None


def _is_label(value: Value) -> bool:
    return type(value) is int or (
        isinstance(value, bytes) and type(thaw(value)) in (int, float, str)
    )
