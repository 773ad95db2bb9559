"""Judges what one statement of an example did, against what it should do."""

import ast
import re
from dataclasses import dataclass
from functools import cache
from typing import Any

from ...aliases import Json
from ...languages.spelling import clipped
from ...problems.record import Statement
from ...tracing.snapshots import NOTHING, Snapshot, snapshot
from .comparing import Comparison, Flaw, as_lists
from .key import Observed

LONGEST_SHOWN = 160  # characters of a value in a message or a cell
MOST_LINES = 12  # of a cell
DONT_ACCEPT_TRUE_FOR_1, IGNORE_EXCEPTION_DETAIL = 1, 32  # doctest's flags


@dataclass(frozen=True)
class Expectation:
    statement: Statement
    value: Snapshot | None = None  # the solution's; without it, only the docstring's text is known
    any_order: bool | str = False
    has_accepts: bool = False  # other values can be right too
    counts_printing: bool = True  # what the program itself prints is judged too
    is_loose: bool = False  # as in `Comparison`
    by_value: bool = False  # a tuple, a set or a generator does for a list

    def printed(self, observed: Observed) -> str:
        return observed.printed if self.counts_printing else observed.outside

    def raises_rightly(self, observed: Observed) -> bool:
        wanted, raised, flags = self.statement.raises, observed.raised, self.statement.flags
        if not wanted or not raised:
            return False
        if flags & IGNORE_EXCEPTION_DETAIL:
            return _class_of(wanted) == _class_of(raised)
        return matches(
            re.sub(r"^[\w.]*\.(?=\w+(:|$))", "", wanted),
            re.sub(r"^[\w.]*\.(?=\w+(:|$))", "", raised),
            flags,
        )

    def passes_doctest(self, observed: Observed) -> bool:
        """Return whether doctest would pass it, which takes printing and value as one text."""
        if observed.raised:
            return self.raises_rightly(observed)
        value = observed.own_repr or observed.text
        got = observed.printed + (value and value + "\n")
        want, flags = self.statement.want, self.statement.flags
        return matches(want, got, flags) or bool(_checker().check_output(want, got, flags))

    def prints_rightly(self, observed: Observed) -> bool:
        return matches(self.statement.printed, self.printed(observed), self.statement.flags)

    def may_accept(self, observed: Observed) -> bool:
        return self.has_accepts and self.prints_rightly(observed)

    def flaw(self, observed: Observed) -> Flaw | None:
        """Return what is wrong with the value that the statement gave."""
        text, flags = self.statement.value, self.statement.flags
        # A docstring's text is whole, but that of a made case may have been cut short.
        goes_by_text = self.value is None or self.statement.line
        if goes_by_text and not self.is_loose and matches(text, observed.text, flags):
            return None
        right = self.value or literal(text)
        if right is None:
            return Flaw()
        given = as_lists(observed.value[0]) if self.by_value else observed.value[0]
        right = (as_lists(right[0]), right[1]) if self.by_value else right
        comparison = Comparison(right, (given, observed.value[1]), self.is_loose, self.by_value)
        return comparison.flaw(self.any_order)


def literal(text: str) -> Snapshot | None:
    """Return the value that a docstring shows, if it shows a literal."""
    try:
        return None if "..." in text else snapshot(ast.literal_eval(text)) if text else NOTHING
    except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
        return None


def matches(want: str, got: str, flags: int = 0) -> bool:
    """Compare as doctest does, but for spaces at a line's end and the last line break."""
    want, got = (
        "".join(line.rstrip() + "\n" for line in text.splitlines()) for text in (want, got)
    )
    return want == got or _checker().check_output(want, got, flags | DONT_ACCEPT_TRUE_FOR_1)


@cache
def _checker() -> Any:
    import doctest  # slow to import, and a right answer seldom needs it

    return doctest.OutputChecker()


def _class_of(message: str) -> str:
    return message.partition(":")[0].strip().rpartition(".")[2]


def _first_lines(text: str) -> str:
    lines = text.split("\n")
    return text if len(lines) <= MOST_LINES else "\n".join([*lines[: MOST_LINES - 1], "…"])


def cell(printed: str, value: str, raised: str | None = None, nothing: str = "None") -> Json:
    """Return what a statement does or should do, as the table shows it."""
    parts = {
        "prints": _first_lines(printed.replace("<BLANKLINE>", "").rstrip()),
        "gives": value,
        "fails": (raised or "").strip(),
    }
    shown = {name: clipped(text, LONGEST_SHOWN) for name, text in parts.items() if text}
    return shown or ({"gives": nothing} if nothing else {})
