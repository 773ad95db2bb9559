"""Adds lines, variables and reasons to the steps, from the algorithm's real frames and data."""

from collections.abc import Iterator
from types import FrameType

from ..aliases import Json
from ..position import attacks_of, clash
from .search import Call, Search


def detailed_state(search: Search) -> Json:
    return search.state() | {
        "squares": [[row, col, row] for row, col in enumerate(search.queens)],
        "calls": search.calls,
        "tries": search.tries,
        "backtracks": search.backtracks,
        "stack": [
            _opening(search, call)
            | _position(search, call)
            | {"step": call.step, "before": call.before._asdict(), "done": call.done[:]}
            for call in search.stack
        ],
        "tables": {table.name: table.values() for table in search.setup.tables},
    }


def detailed_events(search: Search) -> Iterator[Json]:
    lines = search.algorithm.listing.lines
    tables = search.setup.tables
    seen = [table.values() for table in tables]
    for event in search:
        kind = event["type"]
        if kind == "return":
            event["line"] = lines["return" if event["row"] == search.n else "loop"]
        else:
            event |= _position(search, search.stack[-1])
        if kind == "call":
            event |= _opening(search, search.stack[-1])
            if event["row"]:
                event["via"] = _position(search, search.stack[-2])["line"]
        elif kind == "try":
            event |= _reason(search, event["row"], event["col"])
        for index, table in enumerate(tables):
            if (values := table.values()) != seen[index]:
                event.setdefault("writes", []).extend(
                    [table.name, at, value]
                    for at, (value, old) in enumerate(zip(values, seen[index], strict=True))
                    if value != old
                )
                seen[index] = values
        yield event


def _opening(search: Search, call: Call) -> Json:
    """Return the fields that stay the same for the life of a call."""
    above = tuple(search.queens[: call.row])
    return {
        "title": f"{search.algorithm.listing.name}({call.row})",
        "label": str(above[-1]) if above else "",
        "options": attacks_of(above).safe(search.n),
    }


def _position(search: Search, call: Call) -> Json:
    frame: FrameType = call.generator.gi_frame  # type: ignore[attr-defined]
    values = frame.f_locals
    return {
        "line": search.algorithm.listing.line_at(frame.f_lineno),
        "vars": {name: values[name] for name in frame.f_code.co_varnames if name in values},
    }


def _reason(search: Search, row: int, col: int) -> Json:
    """Return the queen that blocks a try, and the flags that its test reads."""
    attackers: Iterator[Json] = (
        {"by": [at, queen], "test": line}
        for at, queen in enumerate(search.queens)
        if (line := clash(row, col, at, queen))
    )
    reads: list[list[str | int]] = []
    for table in search.setup.tables:
        if table.key:
            key = table.key(row, col)
            reads.append([table.name, key - table.first])
            if table.values()[key - table.first]:
                setter = next(
                    attacker for attacker in attackers if table.key(*attacker["by"]) == key
                )
                return setter | {"reads": reads}
    reason: Json = next(attackers, {})
    return reason | {"reads": reads} if reads else reason
