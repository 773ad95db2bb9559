"""Finds where a wrong result comes from: the first step at which the search breaks the rules."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from ...aliases import Square
from ...pictures.board.history import BoardHistory, Move
from ...pictures.board.shapes import Queens, first_clash
from ...replay.outline import Node
from .output.results import Wrong, reached, total


@dataclass(frozen=True)
class Cause:
    kind: str  # static/locales/ has a text for each
    step: int
    line: int
    values: dict[str, str | int] = field(default_factory=dict)

    @property
    def is_fault(self) -> bool:
        """Return whether the cause lies in the search itself, which proves a mistake."""
        return self.kind not in ("reported", "miscounted")


def locate(history: BoardHistory, wrong: Wrong, n: int, strict: bool = False) -> Cause | None:
    """Return a fault of the search that explains this wrong result. Other oddities may be sound.

    With `strict`, for a program that is known to be a plain search, any step against the rules
    counts.
    """
    complete = reached(history) == total(n)
    too_many = wrong.kind in ("invalid", "repeated") or wrong.count > total(n)
    causes = [_one_row(history), _never_lifted(history)]
    # A search that fills the board first and tests it afterwards has attacks by design.
    filled = sum(move.kind == "place" and len(move.queens) >= n for move in history.moves)
    if (too_many or wrong.queens or not complete) and filled <= max(wrong.count, total(n)):
        causes.append(_attack(history, n))
    if not complete and wrong.kind != "repeated":
        causes += [_too_few(history, wrong, n), _untried(history, n)]
    if too_many:
        causes.append(_twice(history))
    if strict:
        causes += [_any_attack(history), _any_short_solution(history, n)]
    first = min(filter(None, causes), key=lambda cause: cause.step, default=None)
    saved = _one_list(history) if wrong.kind in ("invalid", "repeated") else None
    if saved and (complete or not first):
        return saved
    if first or not wrong.line:
        return first
    step = min(wrong.line.step, history.trace.steps)
    kind = "miscounted" if complete and wrong.kind in ("count", "none") else "reported"
    kind = "twice" if wrong.kind == "repeated" else kind
    return Cause(kind, step, wrong.line.site[-1], {"total": total(n)})


def _at(square: Square) -> dict[str, str | int]:
    return {"row": square[0], "col": square[1]}


def _ended(node: Node) -> list[Node]:
    return [child for child in node.children if child.end]


def _one_row(history: BoardHistory) -> Cause | None:
    if not history.board or history.board.shape != "grid" or not history.moves:
        return None
    made = next((shared for shared in history.trace.shared if not shared.grew), None)
    if not made or len(history.moves[0].queens) == 1:
        return None
    line = next(line for line in history.outline.lines[made.step - 1 :: -1] if line)
    return Cause("one-row", history.moves[0].step, line, {"name": made.name})


def _one_list(history: BoardHistory) -> Cause | None:
    """Return the first save of a list that all solutions share.

    The tracer notices only the second.
    """
    shared = next((shared for shared in history.trace.shared if shared.grew), None)
    if not shared:
        return None
    line = next(line for line in history.outline.lines[shared.step - 1 :: -1] if line)
    return Cause("one-list", history.outline.lines.index(line) + 1, line, {"name": shared.name})


def _attack(history: BoardHistory, n: int) -> Cause | None:
    """Return the fault where the search first goes on from a queen that is under attack."""
    for move, following in pairwise([*history.moves, None]):
        assert move
        clash = move.kind == "place" and first_clash(move.queens)
        kept = following and following.kind == "place" and move.square in following.queens
        if clash and (kept or len(move.queens) >= n):
            return _attack_cause(move, *clash)
    return None


def _any_attack(history: BoardHistory) -> Cause | None:
    for move in history.moves:
        if move.kind == "place" and (clash := first_clash(move.queens)):
            return _attack_cause(move, *clash)
    return None


def _attack_cause(move: Move, other: Square, queen: Square) -> Cause:
    return Cause(
        "attack", move.step, move.line, _at(queen) | {"otherRow": other[0], "otherCol": other[1]}
    )


def _any_short_solution(history: BoardHistory, n: int) -> Cause | None:
    """Return the first result that is saved while a row still has no queen."""
    saved = (
        step for usage in history.outline.usage.values() if usage.nested for step in usage.gained
    )
    step = min((step for step in saved if len(history.queens_at(step)) < n), default=None)
    if step is None:
        return None
    node = history.outline.nodes[max(call for call in history.outline.calls if call < step)]
    line = history.trace.facts.leaves.get(node.last_line, node.last_line)
    return Cause("too-few", step, line, {"count": len(history.queens_at(step)), "n": n})


def _placed_for(history: BoardHistory, call: Node) -> list[Square]:
    """Return the queens that a call's caller has added by the time the call begins."""
    before = history.queens_at(call.parent)
    return [queen for queen in history.queens_at(call.step) if queen not in before]


def _never_lifted(history: BoardHistory) -> Cause | None:
    """Return the fault where a call recurses again without taking back its first queen."""
    for node in history.outline.nodes.values() if history.trace.searchers else ():
        for first, second in pairwise(_ended(node) if node.step else ()):
            own = _placed_for(history, first)
            if (
                own
                and own[0] in history.queens_at(second.step)
                and history.queens_at(second.step) != history.queens_at(first.step)
            ):
                return min(_left_behind(history), key=lambda cause: cause.step)
    return None


def _left_behind(history: BoardHistory) -> Iterator[Cause]:
    for node in history.outline.nodes.values():
        for at, child in enumerate(_ended(node) if node.step else ()):
            own = _placed_for(history, child)
            later = _ended(node)[at + 1 : at + 2]
            then = (
                history.queens_at(later[0].step)
                if later
                else history.queens_at(node.end or history.trace.steps)
            )
            if own and own[0] in then:
                yield Cause("never-lifted", child.end, child.via, _at(own[0]))


def _untried(history: BoardHistory, n: int) -> Cause | None:
    """Return the first call that ends without trying a safe square of its row or column."""
    if not history.trace.searchers or not history.board:
        return None
    tried = {frozenset(move.queens) for move in history.moves}
    axis = _axis(history)
    ended = sorted(
        (node for node in history.outline.nodes.values() if node.end), key=lambda node: node.end
    )
    for node in ended:
        if square := next(_safe_squares(history.queens_at(node.step), axis, n, tried), None):
            guard = history.trace.facts.leaves.get(node.last_line)
            # A last queen that needs no call of her own is not always on the board that is drawn.
            if (
                len(history.queens_at(node.step)) == n - 1
                and not guard
                and all(len(columns) < n for columns in tried)
            ):
                continue
            line = guard if guard and not node.children else node.last_line
            return Cause("stopped-early" if guard else "never-tried", node.end, line, _at(square))
    return None


def _too_few(history: BoardHistory, wrong: Wrong, n: int) -> Cause | None:
    """Return the fault where a base case takes a board that lacks a queen for a solution."""
    if not wrong.queens or len(wrong.queens) >= n or first_clash(wrong.queens):
        return None
    for node in history.outline.nodes.values():
        guard = history.trace.facts.leaves.get(node.last_line)
        if guard and not node.children and set(history.queens_at(node.step)) == set(wrong.queens):
            return Cause(
                "too-few", node.end, guard, {"count": len(history.queens_at(node.step)), "n": n}
            )
    return None


def _axis(history: BoardHistory) -> int:
    """Return 0 for a search that goes row by row, and 1 for one that goes column by column."""

    def in_order(axis: int) -> int:
        return sum(_is_prefix(move.queens, axis) for move in history.moves[:200])

    return max((0, 1), key=in_order)


def _is_prefix(queens: Queens, axis: int) -> bool:
    return [queen[axis] for queen in queens] == list(range(len(queens)))


def _safe_squares(
    queens: Queens, axis: int, n: int, tried: set[frozenset[Square]]
) -> Iterator[Square]:
    for index in range(n) if len(queens) < n and _is_prefix(queens, axis) else ():
        square = (index, len(queens)) if axis else (len(queens), index)
        if not first_clash([*queens, square]) and frozenset([*queens, square]) not in tried:
            yield square


def _twice(history: BoardHistory) -> Cause | None:
    seen = set()
    for step in history.steps_of["solution"]:
        move = history.move_at(step)
        assert move
        if frozenset(move.queens) in seen:
            return Cause("twice", step, move.line)
        seen.add(frozenset(move.queens))
    return None
