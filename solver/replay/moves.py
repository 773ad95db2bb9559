"""Finds where a debugger's move lands in a traced program, and where a breakpoint stops."""

import ast
from array import array
from bisect import bisect_left, bisect_right

from ..languages.syntax import first_line_of, head_parts
from ..messages import Find
from ..tracing.records import CALL
from .landmarks import Landmarks
from .outline import Outline
from .working.program_index import ProgramIndex


def landing(outline: Outline, landmarks: Landmarks, request: Find) -> int | None:
    levels, last = outline.levels, outline.trace.steps
    step = min(request.start, last)
    depth = levels[step] // 2 - levels[step] % 2
    found = landmarks.steps_of[request.kind]
    match request.move:
        case "over":
            return _next(levels, {2 * depth, 2 * depth + 1}, step) or last
        case "out":
            return (_next(levels, {2 * depth + 1}, step) or last) if depth > 1 else None
        case "next":
            following = found[bisect_right(found, step) :][:1]
            return following[0] if following else last if request.kind == "solution" else None
        case "previous":
            return found[at - 1] if (at := bisect_left(found, step)) else None
    running = _next(outline.lines, request.lines - {0}, step)
    return _next_call(outline, request.lines & outline.call_lines, step, running or last) or running


def _next_call(outline: Outline, lines: frozenset[int], step: int, until: int) -> int | None:
    """Return the next step, up to `until`, that begins a function at one of these lines."""
    chunk = max(0, bisect_right(outline.chunk_starts, step) - 1)
    raws = outline.trace.raw_steps(chunk) if lines else ()
    for at, (kind, line, _, _) in zip(
        range(outline.chunk_starts[chunk] + 1, until + 1), raws, strict=False
    ):
        if kind == CALL and line in lines and at > step:
            return at
    return None


def _next(values: "array[int]", wanted: set[int] | frozenset[int], step: int) -> int | None:
    nearest = len(values)
    for value in wanted:
        try:
            nearest = values.index(value, step + 1, nearest)
        except (ValueError, OverflowError):
            continue
    return nearest if nearest < len(values) else None


def stops_of(source: ProgramIndex, outline: Outline) -> dict[int, list[int]]:
    """Return for each line the lines at which a breakpoint on it stops.

    A function's first line stops at each call of it. A later line of a statement, such as the body
    of an arrow, has no step of its own, and stops where the statement begins.
    """
    stops = {line: [line] for line in set(outline.lines) if line}
    called = {name for name, _ in outline.trace.functions}
    for statement in (node for node in source.owners if isinstance(node, ast.stmt)):
        first = first_line_of(statement)
        if isinstance(statement, ast.FunctionDef) and statement.name in called:
            stops[statement.lineno] = [first]
            stops.setdefault(first, [first])
        last = max((part.end_lineno or 0 for part in head_parts(statement)), default=0)
        for line in range(first + 1, last + 1) if first in stops else ():
            stops.setdefault(line, [first])
    return stops
