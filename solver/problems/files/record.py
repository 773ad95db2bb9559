"""A problem file as plain data. It can be sent to a page as JSON."""

from collections.abc import Iterable
from typing import TypeAlias

import msgspec
from msgspec import Struct

from ...errors import BadRequest

Words: TypeAlias = dict[str, str]  # by spoken language


class FileMistake(BadRequest):
    """Reports a mistake's line and cause.

    `secret` adds what only the teacher's terminal may show.
    """

    def __init__(self, line: int, cause: str, secret: str = "") -> None:
        super().__init__(f"line {line}: {cause}" if line else cause)
        self.secret = secret


class Statement(Struct, frozen=True):
    """Holds one `>>>` statement of a doctest, and the result that the docstring expects."""

    source: str
    line: int = 0
    want: str = ""
    raises: str | None = None  # the last line of the traceback that is wanted
    flags: int = 0  # doctest's options
    printed_lines: int = 0  # how many lines of `want` are printed; the rest is the value

    @property
    def printed(self) -> str:
        return "".join(self.want.splitlines(keepends=True)[: self.printed_lines])

    @property
    def value(self) -> str:
        return "" if self.raises else self.want.removeprefix(self.printed).rstrip()


class Example(Struct, frozen=True):
    """Holds a statement that shows a result, after the statements that set it up."""

    owner: str  # the function in whose docstring it stands
    statements: tuple[Statement, ...]
    needs: tuple[int, ...] = ()  # the earlier examples whose variables it uses

    @property
    def sources(self) -> tuple[str, ...]:
        return tuple(one.source for one in self.statements)


class Function(Struct, frozen=True):
    """Describes a function that the student writes."""

    name: str
    parameters: str  # as its `def` has them
    names: tuple[str, ...]
    header: str
    yields: bool = False
    prints: bool = False  # the solution does, in some case
    returns: bool = True  # the solution gives a value, in some case


class Part(Struct, frozen=True):
    """Holds one top-level definition of the file."""

    line: int
    text: str
    names: tuple[str, ...]


class ProblemFile(Struct, frozen=True, kw_only=True):
    name: str
    file_name: str
    title: Words
    statement: Words
    program: str = ""  # the whole text, where the file has no examples and is only to be shown
    functions: tuple[Function, ...] = ()
    examples: tuple[Example, ...] = ()
    given: tuple[Part, ...] = ()
    solution: tuple[Part, ...] = ()
    maker: tuple[Part, ...] = ()  # `cases`, with what it uses
    judge: tuple[Part, ...] = ()  # `accepts`, with what it uses
    hints: Words = {}  # one on each line
    javascript: str = ""
    any_order: bool = False
    requires_recursion: bool = False
    is_homework: bool = False
    has_accepts: bool = False
    is_plain: bool = False  # all its cases are plain data, so JavaScript can answer it

    def for_students(self) -> "ProblemFile":
        """Return what a browser may know of it. Of homework, that is no more than its page says."""
        if not self.is_homework:
            return self
        return msgspec.structs.replace(self, solution=(), maker=(), judge=(), javascript="")


def on_their_lines(parts: Iterable[Part]) -> str:
    """Return definitions as code in which each keeps its line, so that an error can name it."""
    text = ""
    for part in sorted(parts, key=lambda one: one.line):
        text += "\n" * max(0, part.line - 1 - text.count("\n")) + part.text + "\n"
    return text


def as_listing(parts: Iterable[Part]) -> str:
    """Return definitions as code to read, with a blank line around each that has a body."""
    text, was_block = "", False
    for part in sorted(parts, key=lambda one: one.line):
        is_block = "\n" in part.text
        text += "\n" * bool(text and (is_block or was_block)) + part.text + "\n"
        was_block = is_block
    return text
