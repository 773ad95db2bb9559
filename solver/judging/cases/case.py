"""Defines a case: one example, or one call from `cases`, by which a program is judged."""

from dataclasses import dataclass, field

from ...aliases import Arguments, Json
from ...languages.spelling import clipped
from ...problems.inputs import Input
from .expecting import LONGEST_SHOWN, Expectation


@dataclass(frozen=True)
class Case:
    number: int  # its place among the cases; -1 for one that is not among them
    call: str  # as the table shows it, with its set-up on lines of their own
    sources: tuple[str, ...]  # its statements, in Python
    owner: str = ""  # the function that it tests
    group: str = ""  # cases of one group share their variables
    expected: Json = field(default_factory=dict, compare=False)  # `prints`, `gives` or `fails`
    expectations: tuple[Expectation, ...] = field(default=(), compare=False)  # one for each source
    input: Input = field(default=Input(""), compare=False)
    arguments: Arguments | None = field(default=None, compare=False)  # where they are literals
    is_example: bool = False  # the table shows it even if it passes
    needs: tuple[int, ...] = ()  # the cases that must run before it
    rank: int = 0  # of the failing cases, the one with the lowest is reported
    made: int | None = None  # its number among those that `cases` makes
    packed: str = field(default="", compare=False)  # as in `Made`

    def table_row(self) -> Json:
        return {"case": self.number, "call": self.call, "expected": self.expected}


def one_line(text: str, joint: str = "; ") -> str:
    """Return a call or its output on one line, to stand in a sentence."""
    joint = " ⏎ " if ":\n" in text else joint  # a block cannot be put on one line
    return clipped(joint.join(map(str.strip, text.strip("\n").split("\n"))), LONGEST_SHOWN)
