"""Small questions about Python's syntax tree. None recurses, so no expression is too deep."""

import ast
from collections.abc import Iterator


def last_name(node: ast.AST) -> str:
    """`x` for `x` and for `self.x`, and nothing for any other expression."""
    match node:
        case ast.Name(id=name) | ast.Attribute(attr=name):
            return name
    return ""


def names_in(node: ast.AST) -> set[str]:
    return {name for part in ast.walk(node) if (name := last_name(part))}


def calls_in(node: ast.AST) -> Iterator[tuple[str, ast.Call]]:
    for call in ast.walk(node):
        if isinstance(call, ast.Call):
            yield last_name(call.func), call
