"""Where a debugger's move lands in a traced program."""

from array import array
from bisect import bisect_left, bisect_right
from typing import TYPE_CHECKING

from .landmarks import Landmarks
from .outline import Outline
from .records import CALL

if TYPE_CHECKING:
    from ..messages import Find


def landing(outline: Outline, landmarks: Landmarks, request: "Find") -> int | None:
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
