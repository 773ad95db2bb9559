"""A program's values, frozen without running any of its code, and shown as text."""

import marshal
import reprlib
from collections import deque
from functools import lru_cache
from itertools import islice
from typing import Any

from .records import Value

MOST_ENTRIES = 1100  # a board of 33 by 33
LONGEST_TEXT = 300
LARGEST_PLAIN = 2**62

_SCALARS = (bool, int, float, complex, str, bytes, type(None))
_SEQUENCES = (list, tuple, set, frozenset)
_BRIEF = reprlib.Repr()
_BRIEF.maxlist = _BRIEF.maxtuple = _BRIEF.maxset = _BRIEF.maxdict = _BRIEF.maxfrozenset = 17
_BRIEF.maxlevel, _BRIEF.maxstring = 3, 60


def freeze(value: object) -> Value:
    """Marshal copies a grid in a microsecond. Its version 2 gives equal bytes for equal values."""
    if type(value) is int and -LARGEST_PLAIN < value < LARGEST_PLAIN:
        return value
    return exactly(value) or roughly(value)


def exactly(value: Any) -> bytes | None:
    """For a value of modest size that is made of built-in types alone."""
    entries, simple = _survey(value)
    try:
        return marshal.dumps(value, 2) if simple and entries <= MOST_ENTRIES else None
    except ValueError:
        return None


def roughly(value: object) -> Value:
    kind = type(value)
    if _survey(value)[0] > MOST_ENTRIES:
        return _brief(plain(value, 4))
    if kind is range:
        return repr(value)
    if is_container(value) or hasattr(kind, "tolist"):
        return marshal.dumps(plain(value, 33), 2)
    return f"<{kind.__name__}>"


def is_container(value: object) -> bool:
    return issubclass(type(value), (list, tuple, set, dict, deque)) or is_array(value)


def is_array(value: object) -> bool:
    return type(value).__name__ == "ndarray"


def plain(value: Any, most: int | None, depth: int = 4) -> Any:
    """Only built-in types, with the first `most` entries of each. An object is its fields."""
    kind = type(value)
    if kind in _SCALARS:
        return value[:LONGEST_TEXT] if kind in (str, bytes) else value
    if kind.__module__ == "numpy" and hasattr(kind, "tolist"):
        return plain(value[(slice(most),) * value.ndim].tolist(), most, depth)
    if not depth:
        return ...
    if issubclass(kind, dict):
        pairs = islice(dict.items(value), most)
        return {_key(key): plain(entry, most, depth - 1) for key, entry in pairs}
    if issubclass(kind, set | frozenset):
        return {_key(entry) for entry in islice(value, most)}
    if issubclass(kind, list | deque | tuple):
        entries = [plain(entry, most, depth - 1) for entry in islice(value, most)]
        entries += [...] * (len(value) > len(entries))
        return tuple(entries) if issubclass(kind, tuple) else entries
    return plain(tuple(fields_of(value).values()), most, depth) or ...


def fields_of(value: object) -> dict[str, Any]:
    try:
        return dict(object.__getattribute__(value, "__dict__"))
    except AttributeError:
        return {}


def thaw(value: Value) -> Any:
    """None for a value that was kept only as text."""
    if isinstance(value, bytes):
        return marshal.loads(value)
    return None if isinstance(value, str) else value


@lru_cache(maxsize=4096)
def text_of(value: Value) -> str:
    return _brief(thaw(value)) if isinstance(value, bytes) else str(value)


def safe_text(text: str) -> str:
    """Lone surrogates can be neither marshalled to a page nor printed."""
    return text.encode("utf-8", "replace").decode()


def _brief(value: object) -> str:
    try:
        text = _BRIEF.repr(value).replace("Ellipsis", "...")
    except ValueError:  # an integer with thousands of digits
        text = "..."
    return text if len(text) <= LONGEST_TEXT else text[:LONGEST_TEXT] + "…"


def _key(value: object) -> object:
    key = plain(value, 4, 2)
    try:
        hash(key)
    except TypeError:
        return ...
    return key


def _survey(value: Any) -> tuple[int, bool]:
    """About how many entries it has, going by its first, and whether marshal keeps that one."""
    entries = 1
    for _ in range(5):
        kind = type(value)
        if kind is str or kind is bytes:
            return entries * (len(value) // 4 + 1), True
        if kind is not dict and kind not in _SEQUENCES:
            return entries, kind in _SCALARS
        if not value:
            return entries, True
        entries *= len(value)
        value = next(iter(value.values() if kind is dict else value))
    return entries, False
