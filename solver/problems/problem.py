"""Defines the Problem record. docs/problems.md says how to add a problem."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field, replace
from random import Random
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from ..aliases import Arguments, Json
from ..errors import BadRequest
from ..languages.spelling import UNDEFINED
from ..replay.outline import Outline
from ..replay.run import Run, plain_run
from ..replay.scene import Scene
from ..replies import ProblemRun
from ..tracing.script import Script
from ..tracing.trace import Trace
from ..tracing.values import is_numbers

if TYPE_CHECKING:
    from .record import ProblemFile


class Outcome(NamedTuple):
    """Holds what one call returned and left in its arguments. Iterables have become lists."""

    value: Any
    arguments: list[Any]  # as the call left them


class Flaw(NamedTuple):
    kind: Literal["differs", "missing", "extra", "twice", "type"] = "differs"
    entry: Any = None


@dataclass(frozen=True)
class Problem:
    """Describes a problem.

    A folder's rules.py gives the fields up to `board`; the catalog, the rest.
    """

    function: str
    parameters: str
    read: Callable[[str], Arguments]  # from an input as typed; raises BadInput
    write: Callable[[Arguments], str]
    cases: Callable[[Random], Iterable[Arguments]] = lambda chance: ()  # from the smallest up
    answer: Callable[..., Any] = lambda *arguments: None  # one right answer, from the arguments
    # Where other answers are right too. Without it, a result must equal `answer`.
    judge: Callable[[Arguments, Outcome, Any], Flaw | None] | None = None
    scene: Callable[[Arguments, Outline], Scene | None] | None = None
    # For one that is drawn on a board. It also takes the variable and the transposition to use.
    board: Callable[[Script, Trace, Arguments, str | None, bool | None], Run] | None = None

    name: str = ""
    texts: Json = field(default_factory=dict)  # as in a folder's problem.toml
    exercise: Json | None = None  # as in its exercise.toml; a program to show has none
    file: "ProblemFile | None" = None  # whose examples take the place of `cases` and `answer`
    driver: Callable[[Arguments], str] | None = None  # the lines that start the program on Watch
    is_trusted: Callable[[Arguments], bool] = lambda given: True  # may the server run this input?

    @property
    def usual_input(self) -> Arguments:
        return self.read(self.texts["input"])

    @property
    def functions(self) -> list[str]:
        """Return the names of the functions that a student writes."""
        return [function.name for function in self.file.functions] if self.file else [self.function]

    def variant(self, name: str | None) -> tuple[str, Json]:
        """Return a version of the solution with its name: the first, unless one is named."""
        variants = self.texts["variant"]
        if not variants:
            raise BadRequest(f"{self.name} is homework, so it has no solution to play")
        name = name or next(iter(variants))
        if name not in variants:
            raise BadRequest(f"variant must be one of {', '.join(variants)}")
        return name, variants[name]

    def draw(
        self,
        script: Script,
        trace: Trace,
        arguments: Arguments,
        board: str | None = None,
        transpose: bool | None = None,
        variant: str | None = None,
    ) -> Run:
        """Return a run with the problem's board or scene, where the program's data fit one."""
        if self.board:
            run = self.board(script, trace, arguments, board, transpose)
        else:
            run = plain_run(script, trace)
        if self.scene:
            run = replace(run, scene=self.scene(arguments, run.outline))
        about: ProblemRun = {"name": self.name, "input": self.write(arguments), "variant": variant}
        return replace(run, problem=about, may_find_none=bool(variant and self.judge))

    def flaw(
        self, arguments: Arguments, outcome: Outcome, right: Any, rounds: bool = False
    ) -> Flaw | None:
        """Return what is wrong with an outcome. `rounds` allows for a language's large integers."""
        if outcome.value == UNDEFINED:  # as a Python function that returns nothing gives None
            outcome = outcome._replace(value=None)
        if self.judge:
            return self.judge(arguments, outcome, right)
        same = outcome.value == right or (rounds and is_rounded(outcome.value, right))
        return None if same and not isinstance(outcome.value, bool) else Flaw()

    def call(self, arguments: Arguments, function: str | None = None) -> str:
        return f"{function or self.function}({', '.join(map(repr, arguments))})"


def in_any_order(
    key: Callable[[Any], Iterable[Hashable]],
) -> Callable[[Arguments, Outcome, Any], Flaw | None]:
    """Return a judge of a list of answers in any order. `key` is `sorted` if each may be so too."""

    def judge(arguments: Arguments, outcome: Outcome, right: Any) -> Flaw | None:
        if not isinstance(outcome.value, list):
            return Flaw()
        wanted = {tuple(key(one)) for one in right}
        for one in outcome.value:
            if not is_numbers(one) or tuple(key(one)) not in wanted:
                return Flaw("extra", one)
        times = Counter(tuple(key(one)) for one in outcome.value)
        flaws = [Flaw("missing", one) for one in right if not times[tuple(key(one))]]
        flaws += [Flaw("twice", list(one)) for one, count in times.items() if count > 1]
        return next(iter(flaws), None)

    return judge


def is_rounded(value: Any, right: Any) -> bool:
    """Return whether a value is the right integer, as rounded to JavaScript's 53 bits."""
    large = type(value) is type(right) is int and 2**53 < right < 2**1000
    return large and abs(value - right) < right >> 48 and float(value) == value
