"""Joins our lessons and problems with a teacher's folder, and checks her files as they change."""

from collections.abc import Callable
from functools import lru_cache, partial
from pathlib import Path

from .. import messages as m
from ..algorithms import ALGORITHMS
from ..aliases import Json
from ..counting.census import LARGEST_IN_PROCESS
from ..errors import BadRequest, wait_for
from ..problems.catalog import BUILT_IN, Catalog
from ..stepping.source import AlgorithmSource, Source
from ..teaching import lesson_file, path, quiz
from ..teaching.course import (
    every_lesson,
    keeping_ours,
    lectures,
    lesson_files,
    plays_any,
    problem_warnings,
)
from ..teaching.problem_files import ProblemFiles, describe_mistake, files_in
from ..teaching.views import check_plays_no_homework
from .shipped import shared_runs


class Course:
    """Holds our lessons and a teacher's. Hers are reread on change, and replace ours by name."""

    def __init__(
        self,
        folder: Path | None = None,
        tell: Callable[[str], None] | None = None,
        problem_files: ProblemFiles | None = None,
    ) -> None:
        """Read a teacher's folder. `tell` gets each mistake and warning once, when it is found."""
        self._folder = folder
        self._problem_files = problem_files or ProblemFiles(
            partial(files_in, folder / "problems") if folder else list
        )
        self._tell = tell
        self._told: set[str] = set()

    def catalog(self) -> Catalog:
        """Return the problems as their files are now."""
        self._own()
        return self.latest_catalog()

    def latest_catalog(self) -> Catalog:
        """Return the problems as they were when a page was last loaded."""
        return self._problem_files.latest.catalog

    def lessons(self) -> dict[str, Json]:
        own = {name: lesson for name, lesson in self._own().items() if not isinstance(lesson, str)}
        catalog = self.latest_catalog()
        ours = {
            name: lesson | {"page": [keeping_ours(page, catalog) for page in lesson["page"]]}
            for name, lesson in (lectures() | every_lesson()).items()
            if not plays_any(lesson, catalog.withheld)
        }
        return ours | own

    def parts(self) -> list[Json]:
        """Return the parts of the path through this course."""
        return path.parts(self.lessons(), self.latest_catalog())

    def places(self) -> dict[str, Json]:
        """Return each stop of the path by its address, with the stop that follows it."""
        return path.places(self.lessons(), self.latest_catalog())

    def mistakes(self) -> dict[str, str]:
        """Return the error of each lesson and problem that failed to load, by its name."""
        lessons = {name: lesson for name, lesson in self._own().items() if isinstance(lesson, str)}
        return lessons | self._problem_mistakes(in_full=False)

    def warnings(self) -> list[str]:
        """Return warnings about the files that did load, and about pages that homework hides."""
        lessons = self._own()
        return [*problem_warnings(self.latest_catalog()), *_warnings(lessons)]

    def _problem_mistakes(self, in_full: bool) -> dict[str, str]:
        mistakes = {
            f"problems/{name}": mistake
            for name, mistake in self._problem_files.latest.mistakes.items()
        }
        return {
            name: describe_mistake(name, mistake, in_full) for name, mistake in mistakes.items()
        }

    def _own(self) -> dict[str, Json | str]:
        catalog = self._problem_files.contents().catalog
        found: dict[str, Json | str] = {}
        for name, file in lesson_files(self._folder) if self._folder else ():
            if name in found:
                found[file.name] = f"{file.name}: another file has the name {name!r} already"
            else:
                status = file.stat()
                found[name] = _read_own(file, status.st_mtime_ns, status.st_size, catalog)
        if self._tell:
            errors = [*self._problem_mistakes(in_full=True).values(), *found.values()]
            notes = [f"Left out: {error}" for error in errors if isinstance(error, str)]
            notes += [
                f"Warning: {warning}" for warning in (*problem_warnings(catalog), *_warnings(found))
            ]
            before, self._told = self._told, set(notes)
            for note in (note for note in notes if note not in before):
                self._tell(note)
        return found


def _warnings(lessons: dict[str, Json | str]) -> list[str]:
    return [
        slip
        for lesson in lessons.values()
        if not isinstance(lesson, str)
        for slip in lesson["warnings"]
    ]


def source_of(fields: Json, catalog: Catalog = BUILT_IN) -> Source:
    """Return the search or the problem's run that a page or a message names."""
    request = m.convert(fields, m.OfSource)
    if request.problem is None:
        return AlgorithmSource(ALGORITHMS[request.algorithm], request.n)
    return wait_for(lambda: shared_runs().source(request, lambda: True, catalog))


@lru_cache(maxsize=256)
def _read_own(file: Path, changed: int, size: int, catalog: Catalog) -> Json | str:
    try:
        lesson = lesson_file.read(file, catalog)
    except BadRequest as error:
        return f"{file.name}: {error}"
    for number, page in enumerate(lesson["page"], 1):
        try:
            _try(page, catalog)
        except BadRequest as error:
            return f"{file.name}: page {number}: {error}"
    return lesson | {"warnings": [f"{file.name}: {slip}" for slip in lesson["warnings"]]}


def _try(page: Json, catalog: Catalog) -> None:
    """Check a lesson's page against the real run that it plays.

    A large board takes seconds to count, and is not checked.
    """
    check_plays_no_homework(page.get("open", ""), catalog)
    if "open" in page or ("problem" not in page and page["n"] > LARGEST_IN_PROCESS):
        return
    if "problem" in page and page.get("input") is not None:
        problem = catalog.find(page["problem"])
        catalog.vouched.add((problem.name, problem.read(page["input"]).text))
    source, question = source_of(page, catalog), page.get("question", {})
    last = source.overview()["steps"]
    if (step := max(page["step"], question.get("reveal", 0))) > last:
        raise BadRequest(f"there is no step {step}: the last is {last}")
    if "ask" in page:
        quiz.find(source, page["step"], page["ask"])
    n = source.describe()["n"]
    if question.get("form", "").startswith("square") and max(map(max, question["right"])) >= n:
        raise BadRequest("its question's `right` has a square that is not on a board")
