"""Defines a case: one call, or one example, by which a program is judged."""

from dataclasses import dataclass, field
from typing import Any

from ..aliases import Arguments, Json


@dataclass(frozen=True)
class Case:
    number: int  # its place among the cases; -1 for an input that the user typed
    call: str  # as the table shows it, with its set-up on lines of their own
    expected: Json = field(compare=False)  # as the table shows it: `prints`, `gives` or `fails`
    input: Arguments = field(compare=False)  # as the problem's `read` gives one
    is_example: bool = False  # the table shows it even if it passes
    arguments: tuple[Any, ...] | None = field(
        default=None, compare=False
    )  # where they are literals
