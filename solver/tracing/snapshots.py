"""A value as JSON that keeps its types, so that the values of two runs can be compared.

A *form* is a scalar, a list of forms, or a dict whose one key names the type, as in
`{"tuple": [1, 2]}`. An object is `{"object": number}`, and its class and fields stand in a table
beside the form, so a linked list of any length nests no deeper than a short one.
"""

import hashlib
from collections import deque
from collections.abc import Iterator
from enum import Enum
from itertools import islice
from types import BuiltinFunctionType
from typing import Any, TypeAlias

from .values import fields_of, safe_text

Form: TypeAlias = Any
Snapshot: TypeAlias = tuple[Form, list[tuple[str, dict[str, Form]]]]

MOST_ENTRIES, DEEPEST = 300_000, 150
MOST_YIELDED = 10_000  # entries that are taken from a generator, which may be endless
MOST_BITS = 10_000  # of a number, past which Python refuses to write it in decimal
LONGEST_TEXT = 400
OWN_MODULES = ("__main__", "program")
NOTHING: Snapshot = (None, [])
_COLLECTIONS: dict[str, Any] = {"tuple": tuple, "set": set | frozenset, "deque": deque}


class _TooLarge(Exception):
    pass


class _Snapshotter:
    def __init__(self) -> None:
        self.objects: list[object] = []
        self._numbers: dict[int, int] = {}
        self._left = MOST_ENTRIES

    def form(self, value: Any, depth: int = 0) -> Form:
        self._left -= 1
        if self._left < 0 or depth > DEEPEST:
            raise _TooLarge
        kind, depth = type(value), depth + 1
        if value is None or kind is bool:
            return value
        if kind.__module__ == "numpy" and hasattr(value, "tolist"):
            plain = self.form(value.tolist(), depth)
            return {"array": plain} if isinstance(plain, list) else plain
        if isinstance(value, Enum):
            return {"other": [kind.__name__, str(value)]}
        if isinstance(value, int):
            return int(value) if value.bit_length() < MOST_BITS else {"other": ["int", hex(value)]}
        if isinstance(value, float | str):
            return float(value) if isinstance(value, float) else safe_text(value)
        if isinstance(value, list):
            return [self.form(entry, depth) for entry in value]
        if isinstance(value, dict):
            return {"dict": [[self.form(part, depth) for part in pair] for pair in value.items()]}
        for name, collection in _COLLECTIONS.items():
            if isinstance(value, collection):
                return {name: [self.form(entry, depth) for entry in value]}
        if kind.__module__ in OWN_MODULES:
            if id(value) not in self._numbers:
                self._numbers[id(value)] = len(self.objects)
                self.objects.append(value)
            return {"object": self._numbers[id(value)]}
        if isinstance(value, Iterator):
            return {"generator": [self.form(entry, depth) for entry in islice(value, MOST_YIELDED)]}
        if isinstance(value, type | BuiltinFunctionType):
            return {"other": [kind.__name__, value.__name__]}
        if callable(value):
            return {"other": ["function", "<function>"]}
        return {"other": [kind.__name__, "<object>" if kind is object else safe_text(repr(value))]}


def snapshot(value: object) -> Snapshot:
    """Return a value's form and its objects. One that is too large is known by its `repr`."""
    snapshotter = _Snapshotter()
    try:
        root = snapshotter.form(value)
        # The list grows while it is read, as fields lead to more objects.
        return root, [
            (
                type(instance).__name__,
                {key: snapshotter.form(part) for key, part in fields_of(instance).items()},
            )
            for instance in snapshotter.objects
        ]
    except _TooLarge:
        digest = hashlib.sha256(ascii(value).encode()).hexdigest()
        return {"other": [type(value).__name__, f"<too large: {digest[:12]}>"]}, []


def thawed(frozen: Snapshot, classes: dict[str, Any]) -> Any:
    """Return the value of a snapshot again, with its objects made from these classes."""
    root, table = frozen
    objects = [object.__new__(classes[name]) for name, _ in table]
    makers: dict[str, Any] = {"tuple": tuple, "set": set, "deque": deque, "dict": dict}

    def value_of(form: Form) -> Any:
        if not isinstance(form, dict):
            return [*map(value_of, form)] if isinstance(form, list) else form
        ((kind, content),) = form.items()
        if kind in ("object", "other"):
            return objects[content] if kind == "object" else content[1]
        return makers.get(kind, iter)(value_of(content))

    for instance, (_, fields) in zip(objects, table, strict=True):
        for name, form in fields.items():
            object.__setattr__(instance, name, value_of(form))
    return value_of(root)


def type_of(form: Form, table: list[tuple[str, dict[str, Form]]]) -> str:
    """Return the name of a form's type or class."""
    if not isinstance(form, dict):
        return "None" if form is None else type(form).__name__
    ((kind, content),) = form.items()
    return str(table[content][0] if kind == "object" else content[0] if kind == "other" else kind)


def described(frozen: Snapshot, most: int = LONGEST_TEXT // 4) -> str:
    """Return a snapshot as Python would write it, up to `most` entries. An object is a call."""
    root, table = frozen
    left = most

    def listed(forms: list[Form], depth: int) -> str:
        texts = []
        for form in forms:
            texts.append(text_of(form, depth + 1))
            if left < 0:
                break
        return ", ".join(texts)

    def text_of(form: Form, depth: int) -> str:
        nonlocal left
        left -= 1
        if left < 0 or depth > most // 8:
            return "…"
        match form:
            case list():
                return f"[{listed(form, depth)}]"
            case {"object": number}:
                name, fields = table[number]
                return f"{name}({listed([*fields.values()], depth)})"
            case {"other": [_, text]}:
                return str(text)
            case {"tuple": entries}:
                return f"({listed(entries, depth)}{',' if len(entries) == 1 else ''})"
            case {"set": entries}:
                return f"{{{listed(entries, depth)}}}" if entries else "set()"
            case {"dict": pairs}:
                return f"{{{listed([{'pair': pair} for pair in pairs], depth)}}}"
            case {"pair": [key, entry]}:
                return f"{text_of(key, depth)}: {text_of(entry, depth)}"
            case {"deque": entries} | {"generator": entries} | {"array": entries}:
                return f"{next(iter(form))}([{listed(entries, depth)}])"
        return repr(form)

    return text_of(root, 0)
