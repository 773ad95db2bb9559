"""Small questions about Python's syntax tree. None recurses, so no expression is too deep."""

import ast
from collections.abc import Iterable, Iterator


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


def maker_of(owner: ast.ClassDef) -> str:
    """What is called to make one of a class. JavaScript's needs `new`."""
    return getattr(owner, "maker", owner.name)


def spliced(text: str, splices: Iterable[tuple[int, int, str]]) -> str:
    """Each splice is the characters from and to, and what takes their place."""
    for start, end, new in sorted(splices, reverse=True):
        text = text[:start] + new + text[end:]
    return text
