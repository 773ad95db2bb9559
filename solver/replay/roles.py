"""Finds choose, explore and unchoose in a program's text, for a run that never has to undo."""

import ast
from collections.abc import Iterator
from typing import NamedTuple

from ..languages.syntax import calls_in, recursive_names

_BLANKS = (0, None, -1, ".", "", " ")  # 0 stands for False too


class Pattern(NamedTuple):
    """Holds the lines of a change, of the recursive calls after it, and of its undo."""

    choose: int
    explore: tuple[int, ...]
    unchoose: int


def patterns_in(tree: ast.Module) -> Iterator[Pattern]:
    recursive = recursive_names(tree)
    blocks = (getattr(node, name, None) for node in ast.walk(tree) for name in ("body", "orelse"))
    for block in (block for block in blocks if recursive and isinstance(block, list)):
        for first, change in enumerate(block):
            later = block[first + 1 :]
            last = next((at for at, statement in enumerate(later) if _undoes(statement, change)), 0)
            calls = (call for between in later[:last] for call in calls_in(between))
            if explore := tuple(call.lineno for name, call in calls if name in recursive):
                yield Pattern(change.lineno, explore, later[last].lineno)


def _undoes(undo: ast.stmt, change: ast.stmt) -> bool:
    match change, undo:
        case (
            ast.Expr(ast.Call(ast.Attribute(owner, "append" | "add"))),
            ast.Expr(ast.Call(ast.Attribute(other, "pop" | "remove" | "discard"))),
        ):
            return ast.dump(owner) == ast.dump(other)
        case ast.Assign([ast.Subscript() as entry]), ast.Assign([other], ast.Constant(value)):
            return value in _BLANKS and ast.dump(entry) == ast.dump(other)
        case ast.Assign([ast.Tuple([ast.Subscript(), ast.Subscript()])]), ast.Assign():
            return ast.dump(change) == ast.dump(undo)  # a swap
    return False
