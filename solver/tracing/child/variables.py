"""Notices which variables of the open calls have changed."""

import marshal
from collections.abc import Callable
from dataclasses import dataclass, field
from types import BuiltinFunctionType, FrameType, FunctionType, MethodType, ModuleType
from typing import Any

from ..records import Change
from ..values import exactly, fields_of, freeze, is_container, roughly

_NOT_DATA = (FunctionType, BuiltinFunctionType, MethodType, ModuleType, type)
_MISSING = object()


@dataclass(slots=True)
class Scope:
    """One open call."""

    frame: FrameType
    function: int
    depth: int
    hidden: frozenset[str]  # an enclosing call owns these, and shows them
    line: int = 0
    raised: str = ""
    seen: dict[str, Any] = field(default_factory=dict)
    held: dict[str, "Watch"] = field(default_factory=dict)
    objects: dict[str, object] = field(default_factory=dict)  # whose fields this call shows


class Watch:
    """A container, and the variables that refer to it."""

    def __init__(self, value: Any) -> None:
        self.value = value
        self.holders: set[tuple[int, str]] = set()
        self.refreeze()

    def refreeze(self) -> None:
        exact = exactly(self.value)
        self.frozen = exact or roughly(self.value)
        self.copy = marshal.loads(exact) if exact else None  # comparing is faster than freezing
        self.length = _length(self.value)

    def is_as_it_was(self) -> bool:
        if self.copy is None:  # text stands for one that is too large to look through each time
            return isinstance(self.frozen, str) and _length(self.value) == self.length
        try:
            return bool(self.value == self.copy)
        except Exception:  # it has gained an entry with ideas of its own about equality
            return False


class Variables:
    def __init__(self, module: str, on_shared: Callable[[str, bool], None]) -> None:
        self.changes: list[Change] = []
        self._module = module
        self._on_shared = on_shared
        self._watches: dict[int, Watch] = {}
        self._opened: set[int] = set()

    def scan(self, scope: Scope) -> None:
        """Finds the names that refer to something else now."""
        seen = scope.seen
        for name, value in scope.frame.f_locals.items():
            if seen.get(name, _MISSING) is not value:
                self._bind(scope, name, value)

    def scan_fields(self, scope: Scope) -> None:
        for name, owner in list(scope.objects.items()):
            self._bind_fields(scope, name, owner)

    def scan_contents(self) -> None:
        for watch in self._watches.values():
            if watch.is_as_it_was():
                continue
            frozen, length = watch.frozen, watch.length
            watch.refreeze()
            if watch.length > length and _shares_entries(watch.value):
                self._on_shared(min(watch.holders)[1], True)
            if watch.frozen != frozen:
                self.changes += [(depth, name, watch.frozen) for depth, name in watch.holders]

    def release(self, scope: Scope) -> None:
        for name in list(scope.held):
            self._let_go(scope, name)
        self._opened -= {id(owner) for owner in scope.objects.values()}

    def _bind(self, scope: Scope, name: str, value: object) -> None:
        scope.seen[name] = value
        if name in scope.hidden or name[:2] == "__":
            return
        if name in scope.held:
            self._let_go(scope, name)
        kind = type(value)
        if kind is int:
            self.changes.append((scope.depth, name, freeze(value)))
        elif is_container(value):
            self.changes.append((scope.depth, name, self._watch(scope, name, value).frozen))
        elif kind.__module__ == self._module:
            self._open(scope, name, value)
        elif not issubclass(kind, _NOT_DATA) and kind.__module__ not in ("typing", "functools"):
            self.changes.append((scope.depth, name, freeze(value)))

    def _open(self, scope: Scope, name: str, owner: object) -> None:
        """The fields of one of the program's objects show in the first call that has it."""
        if id(owner) in self._opened or name.count(".") > 1:
            return
        self._opened.discard(id(scope.objects.get(name)))
        self._opened.add(id(owner))
        scope.objects[name] = owner
        self._bind_fields(scope, name, owner)

    def _bind_fields(self, scope: Scope, name: str, owner: object) -> None:
        for key, value in fields_of(owner).items():
            if scope.seen.get(f"{name}.{key}", _MISSING) is not value:
                self._bind(scope, f"{name}.{key}", value)

    def _watch(self, scope: Scope, name: str, value: object) -> Watch:
        watch = self._watches.get(id(value))
        if watch is None:
            watch = self._watches[id(value)] = Watch(value)
            if _shares_entries(value):
                self._on_shared(name, False)
        watch.holders.add((scope.depth, name))
        scope.held[name] = watch
        return watch

    def _let_go(self, scope: Scope, name: str) -> None:
        watch = scope.held.pop(name)
        watch.holders.remove((scope.depth, name))
        if not watch.holders:
            del self._watches[id(watch.value)]


def _length(value: Any) -> int:
    return len(value) if type(value) in (list, set, dict, tuple) else 0


def _shares_entries(value: Any) -> bool:
    """Whether its last two entries are one list, or shallow copies of one grid."""
    if type(value) is not list or len(value) < 2:
        return False
    one, other = value[-2:]
    if type(one) is type(other) is list and one and other and one is not other:
        one, other = one[0], other[0]
    return one is other and is_container(one) and type(one) is not tuple
