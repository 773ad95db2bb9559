"""Finds the variable that a name means, in a call of a replay."""

from collections.abc import Sequence
from functools import cache

from ..tracing.outline import Outline
from ..tracing.replay import Frame
from .evaluation import Variable
from .source import Function, Source, stored_in


class Variables:
    def __init__(self, source: Source, outline: Outline) -> None:
        self._source, self._functions = source, outline.trace.functions
        self._edited = outline.edited
        self._binds = cache(source.binds)
        self._can_change = cache(source.can_change)
        self._is_only_called = cache(source.is_only_called)
        self._stored = cache(lambda function: stored_in(function or source.text.tree))

    def find(self, name: str, function: Function, stack: Sequence[Frame]) -> Variable | None:
        """`stack` ends with the call, and `function` is its code. A name may be `node.left`."""
        root, _, field = name.partition(".")
        frame: Frame | None = stack[-1]
        while True:
            if frame and root in frame.vars:
                value = frame.value(name)
                # The fields that the tracer shows may be those of the variable's last object.
                if value is None or (field and root in self._stored(function)):
                    return None
                held = frame.held.get(name)
                is_edited = bool(held and (held.key in self._edited or not held.lasting))
                return Variable(value, not self._can_change(root, function), is_edited)
            is_own = root in self._binds(function)
            if not function or (
                is_own and (not frame or self._source.language.declares_outer_names)
            ):
                return None
            outer = self._source.owners[function]
            frame = self._frame_of(outer, function, stack) if outer else stack[0]
            function = outer

    def _frame_of(self, outer: Function, inner: Function, stack: Sequence[Frame]) -> Frame | None:
        """Return the call whose variables an inner function uses, if there can be only one."""
        name = self._source.name_of(outer)
        frames = [one for one in stack if self._functions[one.function][0] == name]
        return frames[0] if len(frames) == 1 and self._is_only_called(inner) else None
