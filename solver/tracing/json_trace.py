"""Reads the records of a tracer that is not written in Python, and so cannot pack its values.

They are those of records.py as JSON arrays, with three differences: STEPS is just the list of raw
steps; a value that is no integer is `{"data": …}` or `{"text": …}`; and lines as keys are strings.
"""

import marshal
from collections.abc import Iterable
from typing import Any

from . import records
from .records import Record
from .trace import Trace, read
from .values import freeze


def read_json(written: Iterable[Record]) -> Trace:
    return read((tag, _packed(tag, content)) for tag, content in written)


def _packed(tag: str, content: Any) -> Any:
    if tag == records.STEPS:
        return len(content), marshal.dumps([_step(*step) for step in content])
    if tag == records.FACTS:
        *by_line, cached = content
        return [*({int(line): fact for line, fact in one.items()} for one in by_line), cached]
    return content


def _step(kind: int, line: int, changes: Any, more: Any) -> records.RawStep:
    packed = [(place, name, _value(value), slot) for place, name, value, slot in changes or ()]
    return kind, line, packed or None, _value(more)


def _value(value: Any) -> Any:
    if not isinstance(value, dict):
        return value
    return freeze(value["data"]) if "data" in value else str(value["text"])
