"""The lessons and lectures: the project's own, and those in a teacher's folder."""

import re
from collections.abc import Callable
from functools import cache, lru_cache
from pathlib import Path

from .. import messages as m
from ..algorithms import ALGORITHMS
from ..aliases import Json
from ..counting.census import LARGEST_IN_PROCESS
from ..errors import BadRequest, wait_for
from ..programs.shipped import shared_runs
from ..stepping.source import AlgorithmSource, Source
from . import lesson_file, quiz

FOLDER = Path(__file__).parent / "lessons"
_NAME = re.compile(r"(?:(\d+)-)?(.+?)\.toml(?:\.txt)?", re.I)  # Notepad adds the last part


@cache
def every_lesson() -> dict[str, Json]:
    """The project's own, in their order, by the name in their address."""
    return {name: lesson_file.read(file) for name, file in _files(FOLDER)}


@cache
def lectures() -> dict[str, Json]:
    return {name: lesson_file.read(file) for name, file in _files(FOLDER.with_name("lectures"))}


def lessons() -> dict[str, Json]:
    """Those on the queens' searches."""
    return {name: one for name, one in every_lesson().items() if "problem" not in one}


class Course:
    """A teacher's files are read again when they change. One with a lesson's name replaces it."""

    def __init__(
        self, folder: Path | None = None, tell: Callable[[str], None] | None = None
    ) -> None:
        """`tell` gets each mistake and warning once, when a file is found to have it."""
        self._folder = folder
        self._tell = tell
        self._told: set[str] = set()

    def lessons(self) -> dict[str, Json]:
        own = {name: one for name, one in self._own().items() if not isinstance(one, str)}
        return lectures() | every_lesson() | own

    def mistakes(self) -> dict[str, str]:
        """By the name of the lesson that each has cost."""
        return {name: one for name, one in self._own().items() if isinstance(one, str)}

    def warnings(self) -> list[str]:
        """Return the slips in the lessons that did load."""
        return _warnings(self._own())

    def _own(self) -> dict[str, Json | str]:
        found: dict[str, Json | str] = {}
        for name, file in _files(self._folder) if self._folder else ():
            if name in found:
                found[file.name] = f"{file.name}: another file has the name {name!r} already"
            else:
                found[name] = _read_own(file, (status := file.stat()).st_mtime_ns, status.st_size)
        if self._tell:
            notes = [f"Left out: {one}" for one in found.values() if isinstance(one, str)]
            notes += [f"Warning: {one}" for one in _warnings(found)]
            told, self._told = self._told, set(notes)
            for note in (one for one in notes if one not in told):
                self._tell(note)
        return found


def _warnings(lessons: dict[str, Json | str]) -> list[str]:
    return [
        slip for one in lessons.values() if not isinstance(one, str) for slip in one["warnings"]
    ]


def source_of(fields: Json) -> Source:
    """The search or the problem that a page or a message names."""
    request = m.convert(fields, m.OfSource)
    if request.problem is None:
        return AlgorithmSource(ALGORITHMS[request.algorithm], request.n)
    return wait_for(lambda: shared_runs().source(request, lambda: True))


def _files(folder: Path) -> list[tuple[str, Path]]:
    found = [
        (int(named[1] or 10**9), named[2], file)
        for file in folder.glob("*")
        if (named := _NAME.fullmatch(file.name)) and file.name[0] not in ".~" and file.is_file()
    ]
    return [(name, file) for _, name, file in sorted(found)]


@lru_cache(maxsize=256)
def _read_own(file: Path, changed: int, size: int) -> Json | str:
    try:
        lesson = lesson_file.read(file)
    except BadRequest as error:
        return f"{file.name}: {error}"
    for number, page in enumerate(lesson["page"], 1):
        try:
            _try(page)
        except BadRequest as error:
            return f"{file.name}: page {number}: {error}"
    return lesson | {"warnings": [f"{file.name}: {slip}" for slip in lesson["warnings"]]}


def _try(page: Json) -> None:
    """Against the run itself. A large board would take seconds to count, and is taken on trust."""
    if "open" in page or ("problem" not in page and page["n"] > LARGEST_IN_PROCESS):
        return
    source, question = source_of(page), page.get("question", {})
    last = source.overview()["steps"]
    if (step := max(page["step"], question.get("reveal", 0))) > last:
        raise BadRequest(f"there is no step {step}: the last is {last}")
    if "ask" in page:
        quiz.find(source, page["step"], page["ask"])
    n = source.describe()["n"]
    if question.get("form", "").startswith("square") and max(map(max, question["right"])) >= n:
        raise BadRequest("its question's `right` has a square that is not on a board")
