"""Types the steps and states. static/js/player/types.js says what each field means."""

from typing import Any, Literal, NotRequired, Required, TypedDict

Variables = dict[str, str | int]
Shape = Literal["list", "grid", "results"]


class Caption(TypedDict):
    name: str
    arguments: list[str]
    every: list[str]
    leaf: NotRequired[str]
    list: NotRequired[str]
    choice: NotRequired[str]
    repeats: NotRequired[int]


class Branch(TypedDict):
    label: str
    step: int
    end: int
    calls: int
    solutions: int
    children: NotRequired[list["Branch"]]
    caption: NotRequired[Caption]
    gave: NotRequired[str]
    made: NotRequired[str]


class Paused(TypedDict):
    step: int
    caption: Caption


class Counts(TypedDict):
    calls: int
    solutions: int


class Past(TypedDict):
    """Holds what a call has done so far, for a generator that is resumed."""

    step: int
    before: Counts
    done: list[Branch]
    paused: NotRequired[list[Paused]]


class Waiting(TypedDict, total=False):
    before: str
    gap: str
    after: str
    then: str


class Worked(TypedDict, total=False):
    kind: Required[str]
    text: str
    holds: bool
    value: str
    name: str


class Opening(TypedDict, total=False):
    """Holds the fields that describe a call, in the step that begins it."""

    title: str
    label: str
    line: int
    vars: Variables
    options: list[int]
    helper: bool
    caption: Caption
    given: dict[str, str]
    shared: list[str]
    parameters: list[str]
    waits: Waiting


class Frame(Opening, Past):
    pass


class Drawn(TypedDict):
    name: str
    shape: Shape


class Drawing(TypedDict, total=False):
    tiles: Required[list[tuple[str, int | None]]]
    columns: int
    keys: list[str]
    before: int
    after: int
    shared: bool


class Said(TypedDict):
    """Describes a change to a list or the like, for the step's sentence."""

    name: str
    kind: str
    value: str
    line: int
    role: NotRequired[str]


class Step(Opening, total=False):
    step: Required[int]
    type: Required[str]
    row: int
    col: int
    via: int
    past: Past
    safe: bool
    by: tuple[int, int]
    test: str
    cells: list[tuple[int, int]]
    number: int
    queens: list[int]
    reads: list[tuple[str, int]]
    writes: list[tuple[str, int, int | bool]]
    change: str
    squares: list[tuple[int, int, int]]
    solved: bool
    output: str
    printer: int | None
    printed: int
    worked: list[Worked]
    made: str
    paper: list[tuple[str, int | None]]
    value: str
    gave: str
    still: tuple[str, str]
    how: str
    outer: dict[int, Variables]
    edits: list[Said]
    data: dict[str, Drawing | None]
    scene: dict[str, Any]
    spot: dict[str, Any]


class State(TypedDict):
    step: int
    queens: NotRequired[list[int]]
    squares: list[tuple[int, int, int]]
    owners: NotRequired[list[list[int]]]
    stack: list[Frame]
    tables: dict[str, list[int | bool]]
    data: NotRequired[dict[str, Drawing | None]]
    scene: NotRequired[dict[str, Any]]
    output: NotRequired[str]
    printers: NotRequired[list[tuple[int, int | None]]]
    printed: NotRequired[int]
    calls: int
    tries: int
    backtracks: int
    solutions: int


class Chunk(TypedDict):
    state: State
    events: list[Step]
