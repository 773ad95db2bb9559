"""Calls a program's function on each case, untraced, and writes what it gives as plain data."""

import json
from collections.abc import Iterable
from typing import Any

from .. import records
from ..values import safe_text
from .log import Log

DEEPEST = 6


def call_each(function: str, cases: list[str], names: dict[str, Any], log: Log) -> None:
    for case in cases:
        log.write(records.RESULT, result_of(function, json.loads(case), names))


def result_of(function: str, arguments: Any, names: dict[str, Any]) -> tuple[Any, Any]:
    """Its value, and its arguments afterwards."""
    return _as_data(eval(function, names)(*arguments), DEEPEST), _as_data(arguments, DEEPEST)


def _as_data(value: Any, depth: int) -> Any:
    """Tuples, sets and generators do for lists."""
    if type(value).__module__ == "numpy" and hasattr(value, "tolist"):
        value = value.tolist()
    if value is None or type(value) in (bool, int, float):
        return value
    if isinstance(value, str):
        return safe_text(value)
    if isinstance(value, Iterable) and not isinstance(value, dict | bytes) and depth:
        return [_as_data(entry, depth - 1) for entry in value]
    return f"<{type(value).__name__}>"
