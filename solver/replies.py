"""Gives the types of the replies to requests, but for the steps, which events.py has.

static/js/player/types.js says what the player's fields mean, and a test holds the two together.
"""

from typing import Any, Literal, NotRequired, TypedDict

from .events import Branch, Drawn
from .phrases import Phrase

Code = list[list[list[str]]]  # each line's pieces, as [kind, text]
Answer = int | str | list[list[int]]
Form = Literal["choice", "value", "square", "squares", "line", "frame"]


class Table(TypedDict):
    name: str
    shape: str
    first: int


class Translation(TypedDict):
    name: str
    code: Code
    firstLine: int
    mainLines: int
    stops: dict[int, list[int]]
    lineOf: dict[int, int]
    spellings: dict[str, str]


class Calls(TypedDict):
    whole: list[Branch] | None
    first: Branch | None
    last: Branch | None
    paper: bool
    count: int
    repeats: int
    names: int
    cached: list[str]


class FinalAnswer(TypedDict):
    call: str
    value: str
    none: bool


class Run(TypedDict):
    queens: bool
    size: int | None
    usualSize: int | None
    variables: list[str]
    resizable: bool
    launch: Phrase | None
    asksInput: bool
    judged: bool
    case: int | None
    prints: Literal[False, "early", "last"]
    answer: FinalAnswer | None
    ending: list[Phrase]
    failed: bool
    line: int
    nothing: str
    cut: bool
    boards: list[str]
    board: str | None
    transposed: bool


class ProblemRun(TypedDict):
    name: str
    input: str
    variant: str | None


class About(TypedDict):
    kind: Literal["algorithm", "program"]
    algorithm: str
    n: int
    name: str
    marks: bool
    code: Code
    mainLines: int
    lines: dict[str, int]
    stops: dict[int, list[int]]
    tables: list[Table]
    wholeTree: bool
    families: bool
    translations: NotRequired[dict[str, Translation]]
    roles: NotRequired[dict[int, str]]
    drawn: NotRequired[list[Drawn]]
    counters: NotRequired[list[str]]
    calls: NotRequired[Calls]
    run: NotRequired[Run]
    problem: NotRequired[ProblemRun | None]
    scene: NotRequired[dict[str, Any] | None]  # each kind of scene has fields of its own


class Overview(TypedDict):
    steps: int
    calls: int
    tries: int
    solutions: int
    ticks: NotRequired[list[int]]
    density: NotRequired[list[int]]


class Solution(TypedDict):
    number: int
    step: int
    queens: list[int]


class Version(TypedDict):
    variant: str
    calls: int | None


class Hint(TypedDict):
    completable: bool
    square: tuple[int, int] | None


class OpenQuestion(TypedDict):
    kind: str
    step: int
    form: Form
    values: dict[str, Any]
    choices: list[int | str]


class MarkedAnswer(TypedDict):
    correct: bool
    myth: str | None
    right: Answer
    reveal: int
    values: dict[str, Any]


class PlanQuestion(TypedDict):
    kind: str
    call: str
    right: str | None


class ExamCall(TypedDict):
    step: int
    end: int
    name: str
    arguments: str
    values: str  # the arguments again, with a list's value in place of its name
    around: tuple[str, str]
    asksArguments: bool
    square: str
    value: str | None
    children: list["ExamCall"]


class Exam(TypedDict):
    which: dict[str, str | None]
    code: Code
    output: str | None
    last: int
    calls: list[ExamCall]
    isCut: bool
