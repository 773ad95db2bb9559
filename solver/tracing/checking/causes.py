"""Where a wrong result comes from: the first step at which the search leaves the rules."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from ...position import Square
from ..boards.shapes import Queens, first_clash
from ..story import Node, Story
from .results import Wrong, reached, total


@dataclass(frozen=True)
class Cause:
    kind: str  # words.toml has a text for each
    step: int
    line: int
    values: dict[str, str | int] = field(default_factory=dict)

    @property
    def is_fault(self) -> bool:
        """Whether it is in the search itself, and so shows that something is wrong."""
        return self.kind not in ("reported", "miscounted")


def locate(story: Story, wrong: Wrong, n: int) -> Cause | None:
    """Only causes that can lead to this result are looked for: an odd search may be sound."""
    complete = reached(story) == total(n)
    too_many = wrong.kind in ("invalid", "repeated") or wrong.count > total(n)
    causes = [_one_row(story), _never_lifted(story)]
    # A search that fills the board first and tests it afterwards has attacks by design.
    filled = sum(move.kind == "place" and len(move.queens) >= n for move in story.moves)
    if (too_many or wrong.queens or not complete) and filled <= max(wrong.count, total(n)):
        causes.append(_attack(story, n))
    if not complete:
        causes += [_too_few(story, wrong, n), _untried(story, n)]
    if too_many:
        causes.append(_twice(story))
    first = min(filter(None, causes), key=lambda cause: cause.step, default=None)
    saved = _one_list(story) if wrong.kind in ("invalid", "repeated") else None
    if saved and (complete or not first):
        return saved
    if first or not wrong.line:
        return first
    step = min(wrong.line.step, story.trace.steps)
    kind = "miscounted" if complete and wrong.kind in ("count", "none") else "reported"
    kind = "twice" if wrong.kind == "repeated" else kind
    return Cause(kind, step, wrong.line.site[-1], {"total": total(n)})


def _at(square: Square) -> dict[str, str | int]:
    return {"row": square[0], "col": square[1]}


def _one_row(story: Story) -> Cause | None:
    if not story.board or story.board.shape != "grid" or not story.moves:
        return None
    made = next((one for one in story.trace.shared if not one.grew), None)
    if not made or len(story.moves[0].queens) == 1:
        return None
    line = next(line for line in story.lines[made.step - 1 :: -1] if line)
    return Cause("one-row", story.moves[0].step, line, {"name": made.name})


def _one_list(story: Story) -> Cause | None:
    """The tracer notices at the second solution; the fault is at the first."""
    shared = next((one for one in story.trace.shared if one.grew), None)
    if not shared:
        return None
    line = next(line for line in story.lines[shared.step - 1 :: -1] if line)
    return Cause("one-list", story.lines.index(line) + 1, line, {"name": shared.name})


def _attack(story: Story, n: int) -> Cause | None:
    """A queen under attack counts once the search builds on her, or fills the board with her."""
    for move, following in pairwise([*story.moves, None]):
        assert move
        clash = move.kind == "place" and first_clash(move.queens)
        kept = following and following.kind == "place" and move.square in following.queens
        if clash and (kept or len(move.queens) >= n):
            (row, col), queen = clash
            values = _at(queen) | {"otherRow": row, "otherCol": col}
            return Cause("attack", move.step, move.line, values)
    return None


def _never_lifted(story: Story) -> Cause | None:
    """A call goes deeper a second time while the queen of its first time still stands."""
    for node in story.nodes.values() if story.trace.searchers else ():
        for first, second in pairwise(node.children if node.step else ()):
            own = [queen for queen in first.queens if queen not in node.queens]
            if own and own[0] in second.queens and second.queens != first.queens:
                return min(_left_behind(story), key=lambda cause: cause.step)
    return None


def _left_behind(story: Story) -> Iterator[Cause]:
    for node in story.nodes.values():
        for at, child in enumerate(node.children if node.step else ()):
            own = [queen for queen in child.queens if queen not in node.queens]
            later = node.children[at + 1 : at + 2]
            then = later[0].queens if later else story.queens_at(node.end or story.trace.steps)
            if own and own[0] in then:
                yield Cause("never-lifted", child.end, child.via, _at(own[0]))


def _untried(story: Story, n: int) -> Cause | None:
    """The first call to end with a safe square of its row, or its column, left out."""
    if not story.trace.searchers or not story.board:
        return None
    tried = {frozenset(move.queens) for move in story.moves}
    axis = _axis(story)
    ended = sorted((node for node in story.nodes.values() if node.end), key=lambda node: node.end)
    for node in ended:
        if square := next(_safe_squares(node, axis, n, tried), None):
            guard = story.trace.lines.leaves.get(node.last_line)
            # A last queen that needs no call of her own is not always on the board that is drawn.
            if len(node.queens) == n - 1 and not guard and all(len(one) < n for one in tried):
                continue
            line = guard if guard and not node.children else node.last_line
            return Cause("stopped-early" if guard else "never-tried", node.end, line, _at(square))
    return None


def _too_few(story: Story, wrong: Wrong, n: int) -> Cause | None:
    """The base case that took a board with a queen missing for a solution."""
    if not wrong.queens or len(wrong.queens) >= n or first_clash(wrong.queens):
        return None
    for node in story.nodes.values():
        guard = story.trace.lines.leaves.get(node.last_line)
        if guard and not node.children and set(node.queens) == set(wrong.queens):
            return Cause("too-few", node.end, guard, {"count": len(node.queens), "n": n})
    return None


def _axis(story: Story) -> int:
    """0 for a search that goes row by row, and 1 for one that goes column by column."""

    def in_order(axis: int) -> int:
        return sum(_is_prefix(move.queens, axis) for move in story.moves[:200])

    return max((0, 1), key=in_order)


def _is_prefix(queens: Queens, axis: int) -> bool:
    return [queen[axis] for queen in queens] == list(range(len(queens)))


def _safe_squares(node: Node, axis: int, n: int, tried: set[frozenset[Square]]) -> Iterator[Square]:
    queens = node.queens
    for index in range(n) if len(queens) < n and _is_prefix(queens, axis) else ():
        square = (index, len(queens)) if axis else (len(queens), index)
        if not first_clash([*queens, square]) and frozenset([*queens, square]) not in tried:
            yield square


def _twice(story: Story) -> Cause | None:
    seen = set()
    for step in story.steps_of["solution"]:
        move = story.move_at(step)
        assert move
        if frozenset(move.queens) in seen:
            return Cause("twice", step, move.line)
        seen.add(frozenset(move.queens))
    return None
