"""Finds, from a line's text, which objects it can change."""

import ast
from typing import Any, TypeAlias

from ...languages.line_facts import HARMLESS, LineFacts

Path: TypeAlias = tuple[Any, ...]  # a variable, and then fields; None stands for any entry

_METHODS = {name for kind in (list, dict, set, str) for name in dir(kind)}
_METHODS |= {"appendleft", "popleft"}


class Reach:
    def __init__(self, lines: LineFacts, untraced: set[str]) -> None:
        """Start with `untraced`, a growing set of the methods that other files define."""
        self._untraced = untraced
        self._lines = lines
        self._count = 0
        self._known: dict[int, tuple[list[Path], bool]] = {}

    def of(self, line: int) -> tuple[list[Path], bool]:
        """Return the paths to what a line can change, and whether that list is complete."""
        if len(self._untraced) != self._count:
            self._known, self._count = {}, len(self._untraced)
        if line not in self._known:
            self._known[line] = self._read(self._lines.parts.get(line, []))
        return self._known[line]

    def _read(self, parts: list[ast.AST]) -> tuple[list[Path], bool]:
        lines, changed = self._lines, list[ast.expr]()
        is_complete = bool(parts)
        for part in parts:
            match part:
                case ast.Attribute(owner, _, use) | ast.Subscript(owner, _, use):
                    if not isinstance(use, ast.Load):
                        changed.append(owner)
                case ast.AugAssign(target):
                    changed.append(target)
                case ast.Call(ast.Name(name)) if name in HARMLESS | lines.defined | lines.classes:
                    pass  # its own lines are traced
                case ast.Call(ast.Attribute(owner, name)) if name in _METHODS | lines.defined:
                    changed.append(owner)
                    is_complete &= name not in self._untraced
                case ast.Call(function, arguments):
                    changed += [getattr(function, "value", function), *arguments]
                    is_complete = False
        paths = [*map(_path_of, changed)]
        # The variables of a comprehension or a lambda are not the call's.
        has_scope = any(isinstance(part, ast.comprehension | ast.Lambda) for part in parts)
        is_complete &= all(paths) and not (has_scope and changed)
        return [*dict.fromkeys(filter(None, paths))], is_complete


def _path_of(node: ast.expr) -> Path:
    """Return the path of an expression such as `node.children[0]`, or nothing."""
    fields: list[str | None] = []
    while isinstance(node, ast.Attribute | ast.Subscript):
        fields.append(getattr(node, "attr", None))
        node = node.value
    return (node.id, *reversed(fields)) if isinstance(node, ast.Name) else ()
