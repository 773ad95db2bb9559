"""Reads the settings of a problem file, such as `HOMEWORK = True`, and finds misspelt ones."""

import ast
import difflib
from collections.abc import Callable
from typing import Any

from ...tracing.syntax import bound_names, used_names
from .record import FileMistake


def _are_texts(value: object) -> bool:
    return isinstance(value, list | tuple) and all(isinstance(one, str) for one in value)


_FLAG = ("True or False", lambda value: isinstance(value, bool))
_TEXT = ("a text in quotes", lambda value: isinstance(value, str))
_TEXTS = ("a list of texts in quotes", _are_texts)
# What each must be, in words and as a test.
SETTINGS: dict[str, tuple[str, Callable[[Any], bool]]] = {
    "GIVEN": ('a list of names in quotes, as in ["helper"]', _are_texts),
    "REQUIRE": ('"recursion"', lambda value: value in ("recursion", ["recursion"], None, "", [])),
    "ANY_ORDER": _FLAG,
    "HOMEWORK": _FLAG,
    "HINTS": _TEXTS,
    "CHINESE": _TEXT,
    "CHINESE_HINTS": _TEXTS,
    "JAVASCRIPT": _TEXT,
}
HOOKS = ("cases", "accepts")


def read_settings(tree: ast.Module, used_by_examples: set[str]) -> dict[str, tuple[Any, int]]:
    """Return the value and the line of each setting that the file has."""
    found: dict[str, tuple[Any, int]] = {}
    used = used_names(tree) | used_by_examples
    for node in tree.body:
        for name in sorted(bound_names(node)):
            if name in found:
                raise FileMistake(node.lineno, f"{name} is set twice")
            if name in SETTINGS:
                found[name] = _value(name, node), node.lineno
            elif name not in used and name not in HOOKS:
                _check_spelling(name, node)
    return found


def _value(name: str, node: ast.stmt) -> Any:
    words, is_valid = SETTINGS[name]
    if not isinstance(node, ast.Assign | ast.AnnAssign) or not node.value:
        raise FileMistake(node.lineno, f"{name} must stand on a line of its own, not in a block")
    try:
        value = ast.literal_eval(node.value)
    except (ValueError, TypeError):
        value = ...
    if not is_valid(value):
        raise FileMistake(node.lineno, f"{name} must be {words}")
    return value


def _check_spelling(name: str, node: ast.stmt) -> None:
    """Raise FileMistake if an unused name looks like a misspelt setting."""
    if isinstance(node, ast.Assign | ast.AnnAssign):
        close = difflib.get_close_matches(name.upper(), SETTINGS, 1, 0.75)
    elif isinstance(node, ast.FunctionDef) and ">>>" not in (ast.get_docstring(node) or ""):
        close = difflib.get_close_matches(name.lower(), HOOKS, 1, 0.8)
    else:
        close = []
    if close:
        raise FileMistake(node.lineno, f"{name} is not a setting; did you mean {close[0]}?")
