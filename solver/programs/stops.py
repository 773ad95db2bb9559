"""Finds where a breakpoint on each line of a program stops."""

import ast

from ..tracing.outline import Outline
from ..tracing.syntax import first_line_of, head_parts
from ..working.source import ProgramIndex


def stops_of(source: ProgramIndex, outline: Outline) -> dict[int, list[int]]:
    """Return for each line the lines of the steps that it stops at.

    A function's first line stops at each call of it. A later line of a statement, such as the body
    of an arrow, has no step of its own, and stops where the statement begins.
    """
    stops = {line: [line] for line in set(outline.lines) if line}
    called = {name for name, _ in outline.trace.functions}
    for statement in (one for one in source.owners if isinstance(one, ast.stmt)):
        first = first_line_of(statement)
        if isinstance(statement, ast.FunctionDef) and statement.name in called:
            stops[statement.lineno] = [first]
            stops.setdefault(first, [first])
        last = max((one.end_lineno or 0 for one in head_parts(statement)), default=0)
        for line in range(first + 1, last + 1) if first in stops else ():
            stops.setdefault(line, [first])
    return stops
