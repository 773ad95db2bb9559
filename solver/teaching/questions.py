"""Prediction questions about the queens' searches. Each kind tests one misconception.

A *moment* is a step together with the steps that follow it. A kind is a function that makes its
question for a moment, or gives None where it does not apply.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice, takewhile

from ..aliases import Json
from ..position import Columns, attacks_of, clash
from ..replies import Answer
from ..stepping.search import Search
from .question import Question

LOOK_AHEAD = 400  # steps; an answer that lies further off is too hard to work out
MOST_SQUARES = 8  # to pick in one answer
NOBODY = -1


@dataclass(frozen=True)
class Moment:
    search: Search  # only its algorithm and size apply, since it has run further
    event: Json
    queens: Columns
    calls: int
    after: list[Json]

    def call(self, row: int) -> str:
        return f"{self.search.algorithm.listing.name}({row})"

    @property
    def row(self) -> int:
        return int(self.event["row"])

    @property
    def has_returned(self) -> bool:
        return self.event["type"] == "return" and self.row > 0

    @property
    def will_return(self) -> bool:
        """Return whether the next step returns from a call that has tried all its columns."""
        ends = bool(self.after) and self.after[0]["type"] == "return"
        return ends and self.event["type"] in ("try", "backtrack") and self.row > 0


def _shown_by(kind: str, *answers: Answer) -> Callable[[Answer], str | None]:
    return lambda answer: kind if answer in answers else None


def own_col(at: Moment) -> Question | None:
    """Ask for the caller's `col`. The misconception is that recursion is a loop with one `col`."""
    if not at.will_return:
        return None
    n, col = at.search.n, at.queens[at.row - 1]
    values = {"call": at.call(at.row), "caller": at.call(at.row - 1), "last": n - 1}
    return Question(
        "choice",
        col,
        values,
        {"col": col},
        [*range(n)],
        telling=0 < col < n - 1,
        myth=_shown_by("own-col", n - 1),
    )


def next_line(at: Moment) -> Question | None:
    """Ask which line runs next. The misconception is that nothing runs after the recursive call."""
    if not at.has_returned or at.search.setup.leftovers:  # the array search has no undo
        return None
    line = at.search.algorithm.listing.lines["backtrack"]
    values = {"call": at.call(at.row), "caller": at.call(at.row - 1)}
    lines = at.search.algorithm.listing.lines
    myth = _shown_by("next-line", lines["loop"], lines["try"])
    return Question("line", line, values, {"line": line}, myth=myth)


def next_square(at: Moment) -> Question | None:
    """Ask which square is tried next.

    The misconception is that the caller starts its loop again.
    """
    if at.event["type"] != "backtrack" or at.after[0]["type"] != "try":
        return None
    row, col = at.after[0]["row"], at.after[0]["col"]
    because = {"call": at.call(row), "col": col - 1, "next": col}
    return Question(
        "square",
        [[row, col]],
        {"row": row},
        because,
        telling=col > 1,
        myth=_shown_by("next-square", [[row, 0]]),
    )


def still_there(at: Moment) -> Question | None:
    """Ask whether a queen is still there. The misconception is that returning undoes the board."""
    if not at.will_return:
        return None
    values = {"call": at.call(at.row), "caller": at.call(at.row - 1), "queen": at.row - 1}
    return Question(
        "choice", "yes", values, choices=["yes", "no"], myth=_shown_by("still-there", "no")
    )


def how_many_go(at: Moment) -> Question | None:
    """Ask how many queens are taken back. The misconception is that a dead end removes just one."""
    n = at.search.n
    if not at.has_returned or at.row == n or attacks_of(at.queens).safe(n):
        return None
    between = list(takewhile(lambda event: event["type"] != "place", at.after))
    if len(between) == len(at.after):
        return None
    count = sum(event["type"] == "backtrack" for event in between)
    because = {"count": count, "placed": at.row - count}
    choices: list[int | str] = [*range(min(at.row, max(5, count + 1)) + 1)]
    return Question(
        "choice",
        count,
        {"row": at.row},
        because,
        choices,
        len(between) + 1,
        count > 1,
        myth=_shown_by("how-many-go", 1),
    )


def after_solution(at: Moment) -> Question | None:
    """Ask who goes on after a solution. The misconception is that the base case ends everything."""
    if at.event["type"] != "solution":
        return None
    because = {"caller": at.call(at.row - 1)}
    likely: list[int | str] = [*sorted({0, max(0, at.row - 2), at.row - 1, at.row}), NOBODY]
    return Question(
        "frame",
        at.row - 1,
        {"call": at.call(at.row)},
        because,
        likely,
        myth=_shown_by("after-solution", NOBODY),
    )


def depth(at: Moment) -> Question | None:
    """Ask how deep the stack is. The misconception is that depth is the number of calls made."""
    count = at.row + 1
    if at.event["type"] != "call" or at.calls == count:
        return None
    choices: list[int | str] = [*sorted({*range(1, at.search.n + 2), at.calls})]
    because = {"count": count, "row": at.row, "returned": at.calls - count}
    return Question(
        "choice",
        count,
        {"calls": at.calls},
        because,
        choices,
        ahead=0,
        myth=_shown_by("depth", at.calls),
    )


def solvable(at: Moment) -> Question | None:
    """Ask how many solutions start like this. The misconception is that safe means solvable."""
    if at.event["type"] != "place" or at.row >= at.search.n - 2:
        return None
    below = list(takewhile(lambda e: (e["type"], e["row"]) != ("backtrack", at.row), at.after))
    calls = sum(event["type"] == "call" for event in below)
    count = sum(event["type"] == "solution" for event in below)
    if len(below) == len(at.after) or calls > 8 or count > 3:
        return None
    because = {"count": count, "calls": calls}
    myth = _shown_by("solvable", *([] if count else [1, 2, 3]))
    return Question("choice", count, {}, because, [0, 1, 2, 3], len(below), calls > 1, myth=myth)


def freed(at: Moment) -> Question | None:
    """Ask which squares become free. The misconception is that all the queen's squares do."""
    cells = at.after[0].get("cells") if at.has_returned else None
    if not cells or len(cells) > MOST_SQUARES:
        return None
    queen = at.row - 1
    own = [queen, at.queens[queen]]
    because = {"count": len(cells)}
    telling = queen > 0 and len(cells) > 2

    def myth(answer: Answer) -> str | None:
        others = (
            [square for square in answer if square not in cells and len(square) == 2]
            if isinstance(answer, list)
            else []
        )
        return "freed" if any(clash(row, col, queen, own[1]) for row, col in others) else None

    return Question(
        "squares", cells, {"queen": queen}, because, telling=telling, optional=own, myth=myth
    )


KINDS: dict[str, Callable[[Moment], Question | None]] = {
    kind.__name__.replace("_", "-"): kind
    for kind in (
        own_col,
        next_line,
        next_square,
        still_there,
        how_many_go,
        after_solution,
        depth,
        solvable,
        freed,
    )
}


def moments(search: Search, count: int) -> Iterator[Moment]:
    """Yield each later step of the search with its state, as a moment to ask about."""
    seen = [(search.event, tuple(search.queens), search.calls)] if search.step else []
    seen += [(e, tuple(search.queens), search.calls) for e in islice(search, count + LOOK_AHEAD)]
    events = [event for event, _, _ in seen]
    for index, (event, queens, calls) in enumerate(seen[:count]):
        yield Moment(search, event, queens, calls, events[index + 1 : index + 1 + LOOK_AHEAD])
