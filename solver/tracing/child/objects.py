"""Records the objects that a program's variables lead to, and their fields when those change.

After a line has run, only the objects that its text can reach are looked at. So the cost of a step
does not grow with the size of a tree.
"""

from collections import deque
from collections.abc import Iterable
from itertools import islice
from operator import is_
from types import FunctionType
from typing import Any

from ...languages.spelling import NUMBERED, Value
from ..records import DICT, DROPPED, LIST, MOST_FIELDS, MOST_OBJECTS, OBJECTS, RETURNED, Field
from ..values import fields_of, freeze, is_own_class
from .log import Log

MOST_SWEPT = 300  # objects that are looked at after a line whose reach is not known
MOST_PLAIN_CHANGES = 30  # of a container with no links, after which it is dropped
_CONTAINERS = (list, tuple, dict, set, frozenset, deque)
_PLAIN = frozenset((int, float, str, bool))


class Known:
    """Holds an object, with its entries as they were last recorded."""

    __slots__ = ("changes", "entries", "keys", "links", "number", "value")

    def __init__(self, value: Any, number: int) -> None:
        self.value = value  # which also keeps its `id` from being used again
        self.number = number
        self.keys: tuple[Any, ...] | None = None
        self.entries: tuple[Any, ...] | None = None
        self.links: list[tuple[Any, Known]] = []
        self.changes = 0


class Objects:
    def __init__(self, log: Log, filename: str) -> None:
        self.known: dict[int, Known] = {}  # by the `id` of the value
        self.untraced: set[str] = set()  # the names of their methods that other files define
        self._log, self._filename = log, filename
        self._kinds: set[type] = set()
        self.relabelled: list[Any] = []  # the instances whose text is no longer what it was
        self._unswept: deque[Known] = deque()

    def meet(self, value: object, is_returned: bool = False) -> int:
        """Start watching an object that a variable or a return holds, and return its number."""
        known = self.known.get(id(value)) or self._add(value)
        if not known:
            return 0
        self._record([known])
        if is_returned:
            self._log.note(OBJECTS, (self._log.count + 1, known.number, RETURNED, None, None))
        return known.number

    def frozen(self, value: object, is_returned: bool = False) -> Value:
        """Freeze a value. The text of an instance is followed by its number."""
        frozen = freeze(value)
        if type(frozen) is str and is_own_class(type(value)):
            return f"{frozen}{NUMBERED}{self.meet(value, is_returned)}"
        if (
            is_returned
            and type(value) not in _PLAIN
            and (id(value) in self.known or is_nested(value))
        ):
            self.meet(value, True)
        return frozen

    def look_along(self, value: object, path: Iterable[str | None]) -> None:
        """Look for changes in the objects along a path of fields. None means every entry."""
        level = [known] if (known := self.known.get(id(value))) else []
        passed = level[:]
        for name in path:
            level = [
                target
                for watched in level[:MOST_SWEPT]
                for key, target in watched.links
                if name is None or name == key or not any(name == own for own in watched.keys or ())
            ]
            passed += level
        self._record(passed)

    def sweep(self) -> None:
        """Look for changes in all objects, or in the next few if there are many."""
        unswept = self._unswept
        swept = [*islice(unswept, MOST_SWEPT)]
        unswept.rotate(-len(swept))
        self._record(swept)

    def _add(self, value: object) -> Known | None:
        if len(self.known) >= MOST_OBJECTS:
            return None
        known = self.known[id(value)] = Known(value, len(self.known) + 1)
        self._unswept.append(known)
        if (kind := type(value)) not in self._kinds:
            self._kinds.add(kind)
            self.untraced.update(
                name
                for base in kind.__mro__
                for name, member in vars(base).items()
                if type(member) is FunctionType and member.__code__.co_filename != self._filename
            )
        return known

    def _record(self, waiting: list[Known]) -> None:
        """Record the objects that have changed, and the new objects that they lead to."""
        for known in waiting:
            if known.changes > MOST_PLAIN_CHANGES:
                continue
            keys, entries = _contents(known.value)
            before = known.entries
            is_same = before is not None and len(before) == len(entries) and keys == known.keys
            if not is_same or not all(map(is_, entries, before or ())):
                if before and _label(before) not in (None, _label(entries)) and keys:
                    self.relabelled.append(known.value)
                known.keys, known.entries = keys, entries
                self._write(known, waiting)

    def _write(self, known: Known, waiting: list[Known]) -> None:
        value, keys, entries = known.value, known.keys, known.entries or ()
        is_instance = not isinstance(value, _CONTAINERS) or hasattr(type(value), "_fields")
        follows = is_instance or _leads_on(value, entries)
        fields: list[Field] = []
        known.links = []
        for key, entry in zip(keys or range(len(entries)), entries, strict=True):
            target = self.known.get(id(entry))
            if not target and follows and _can_be_object(entry) and (target := self._add(entry)):
                waiting.append(target)
            if target:
                known.links.append((key, target))
            fields.append((target.number,) if target else _frozen_field(entry))
        kind = type(value).__name__ if is_instance else LIST if keys is None else DICT
        step = self._log.count + 1
        known.changes += not is_instance and not known.links
        if known.changes > MOST_PLAIN_CHANGES:
            self._log.note(OBJECTS, (step, known.number, DROPPED, None, None))
        else:
            self._log.note(OBJECTS, (step, known.number, kind, keys, tuple(fields)))


def is_nested(value: Any) -> bool:
    """Return whether a container may be a node of a tree, or holds instances.

    A grid and a list of results are not: they have only lists, with only plain values in them.
    """
    if not isinstance(value, _CONTAINERS) or not value:
        return False
    if isinstance(value, dict):
        return any(
            entry is None or isinstance(entry, dict) or _holds_more(entry)
            for entry in islice(dict.values(value), MOST_FIELDS)
            if type(entry) not in _PLAIN
        )
    if hasattr(type(value), "_fields"):
        return True
    kinds = set(map(type, value if len(value) <= MOST_FIELDS else islice(value, MOST_FIELDS)))
    if kinds <= _PLAIN:
        return False
    if len(kinds) == 1 and issubclass(next(iter(kinds)), list | tuple):
        return len(value) <= 8 and any(map(_is_mixed, value))
    return any(issubclass(kind, _CONTAINERS) or is_own_class(kind) for kind in kinds)


def _is_mixed(value: Any) -> bool:
    """Return whether a list has lists beside plain values, or has something other than both."""
    kinds = set(map(type, value[:MOST_FIELDS])) - {type(None)}
    return not kinds <= _PLAIN and (len(kinds) > 1 or not kinds <= {list, tuple})


def _holds_more(value: Any) -> bool:
    if isinstance(value, list | tuple):
        return any(map(_can_be_object, value[:MOST_FIELDS]))
    return is_own_class(type(value))


def _leads_on(value: Any, entries: tuple[Any, ...]) -> bool:
    """Return whether the containers inside a container are watched as objects of their own."""
    is_table = len(entries) > 8 and type(value) is list and not any(map(_holds_more, entries[:2]))
    return not is_table or is_nested(value)


def _can_be_object(value: object) -> bool:
    kind = type(value)
    if kind in _PLAIN or value is None:
        return False
    return is_own_class(kind) or (issubclass(kind, _CONTAINERS) and not _is_nothing(value))


def _is_nothing(value: Any) -> bool:
    """Return whether a value is the empty tuple, which is shared by all and so is no node."""
    return type(value) is tuple and not value


def _contents(value: Any) -> tuple[tuple[Any, ...] | None, tuple[Any, ...]]:
    """Return an object's keys, unless it is a list, and its entries. None of its code runs."""
    if isinstance(value, dict):
        keys = islice(dict.keys(value), MOST_FIELDS)
        return (
            tuple([key if type(key) in (str, int) else freeze(key) for key in keys]),
            tuple(islice(dict.values(value), MOST_FIELDS)),
        )
    for kind in _CONTAINERS:
        if isinstance(value, kind):
            entries = tuple(islice(kind.__iter__(value), MOST_FIELDS))  # type: ignore[arg-type]
            return getattr(type(value), "_fields", None), entries
    fields = fields_of(value)
    return tuple(islice(fields, MOST_FIELDS)), tuple(islice(fields.values(), MOST_FIELDS))


def _label(entries: tuple[Any, ...]) -> object:
    return next((entry for entry in entries if type(entry) in (int, float, str)), None)


def _frozen_field(value: object) -> Value:
    return "…" if _can_be_object(value) else freeze(value)
