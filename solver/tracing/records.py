"""What the traced process writes for its parent: a file of marshalled `(tag, content)` records."""

from typing import Any, NamedTuple, TypeAlias

# Tags
STEPS = "steps"  # (count, the marshalled list of raw steps)
FUNCTION = "function"  # (name, the names of its arguments); they are numbered as they come
RECURSES = "recurses"  # (function, the other functions that were on the stack then)
OUTPUT = "output"  # the fields of a Printed
BEGIN = "begin"  # the program has been given n; what it printed earlier is no result
SHARED = "shared"  # the fields of a Shared
CUT = "cut"  # the program runs on, but no more steps are kept
END = "end"  # the fields of an Ending

# Kinds of step
LINE, CALL, RESUME, RETURN, YIELD, RAISE = range(6)

USUAL_SECONDS = 10.0
MOST_STEPS = 1_000_000
MOST_OUTPUT = 1_000_000  # characters
MOST_MEGABYTES = 1000

# An integer as it is, a marshalled value, or the text of one that is too large or too odd.
Value: TypeAlias = int | bytes | str
Change: TypeAlias = tuple[int, str, Value]  # the call's place in the stack, a name, its new value
# Kind, line, changes since the last step, and: the function of a call, the function and first
# step of a resumed one, or the value that a call ends with.
RawStep: TypeAlias = tuple[int, int, list[Change] | None, Any]


class Printed(NamedTuple):
    step: int
    text: str
    site: tuple[int, ...]  # the lines that led to the print; empty for what is never a result
    depth: int


class Shared(NamedTuple):
    """A list whose entries are one and the same list."""

    step: int
    name: str
    grew: bool  # it was appended to, as results are; otherwise it was made so, as a grid is


class Ending(NamedTuple):
    cause: str  # words.toml has a text for each
    line: int = 0
    detail: str = ""
