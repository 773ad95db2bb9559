"""Finds where a breakpoint on each line of a program stops."""

import ast

from ..tracing.outline import Outline
from ..working.source import Source


def stops_of(source: Source, outline: Outline) -> dict[int, list[int]]:
    """Return for each line the lines of the steps that it stops at.

    A function's first line stops at each call of it. A later line of a statement, such as the body
    of an arrow, has no step of its own, and stops where the statement begins.
    """
    stops = {line: [line] for line in set(outline.lines) if line}
    called = {name for name, _ in outline.trace.functions}
    for statement in (one for one in source.owners if isinstance(one, ast.stmt)):
        first = min(one.lineno for one in [statement, *getattr(statement, "decorator_list", ())])
        if isinstance(statement, ast.FunctionDef) and statement.name in called:
            stops[statement.lineno] = [first]
            stops.setdefault(first, [first])
        parts = (one for one in ast.iter_child_nodes(statement) if isinstance(one, ast.expr))
        last = max((one.end_lineno or 0 for one in parts), default=0)
        for line in range(first + 1, last + 1) if first in stops else ():
            stops.setdefault(line, [first])
    return stops
