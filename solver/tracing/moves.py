"""Where a debugger's move lands in a traced program."""

from array import array
from bisect import bisect_left, bisect_right
from typing import TYPE_CHECKING

from .landmarks import Landmarks
from .outline import Outline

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
    return _next(outline.lines, request.lines - {0}, step)


def _next(values: "array[int]", wanted: set[int] | frozenset[int], step: int) -> int | None:
    nearest = len(values)
    for value in wanted:
        try:
            nearest = values.index(value, step + 1, nearest)
        except (ValueError, OverflowError):
            continue
    return nearest if nearest < len(values) else None
