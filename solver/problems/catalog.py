"""The problems of one course: those that come with Queenstep, and a teacher's files."""

import hashlib
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

import msgspec

from ..aliases import Json
from ..errors import BadRequest
from .folders import HERE, folder_texts, read_folder
from .own_files import own_paths, read_own
from .problem import Problem
from .record import ProblemFile

OURS = ".queenstep"  # after a name, it means our problem even if a teacher's has replaced it


class Catalog:
    """Finds a course's problems by name. It never changes; a saved file leads to a new catalog."""

    def __init__(self, files: Iterable[ProblemFile] = (), homework: Iterable[str] = ()) -> None:
        """Make a catalog. `homework` names the files that are homework, or were meant to be."""
        self.files = {one.name: one for one in files}
        ours, secret = [*folder_texts(), *own_paths()], {*homework}
        # Ours would give the solution of a homework with the same name away.
        self.withheld = [name for name in ours if name in secret]
        self.replaced = [name for name in ours if name in self.files and name not in secret]
        listed = (name for name in ours if name in self.files or name not in secret)
        self.names = [*dict.fromkeys([*listed, *self.files])]
        # The inputs that the teacher's own lessons name, with their problems' names.
        self.vouched: set[tuple[str, str]] = set()
        self._found: dict[str, Problem] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        return Catalog, ([*self.files.values()], self.withheld)

    def find(self, name: str) -> Problem:
        if name not in self._found:
            self._found[name] = self._load(name)
        return self._found[name]

    def problems(self) -> list[Problem]:
        return [*map(self.find, self.names)]

    def _load(self, name: str) -> Problem:
        if name not in self.files and name.removesuffix(OURS) in self.withheld:
            raise BadRequest(
                f"{name.removesuffix(OURS)} is homework, so it has no solution to play"
            )
        if name in self.files or name.removesuffix(OURS) in own_paths():
            from .as_problem import as_problem  # most runs have no such file

            file = self.files.get(name) or read_own(name.removesuffix(OURS))
            return replace(as_problem(file), name=name)
        if name.removesuffix(OURS) not in folder_texts():
            raise BadRequest(f"problem must be one of {', '.join(self.names)}")
        return replace(read_folder(name.removesuffix(OURS)), name=name)

    def secret_paths(self) -> list[Path]:
        """Return the files of the package that hold our solutions of the withheld problems."""
        paths = [own_paths()[name] for name in self.withheld if name in own_paths()]
        for folder in (HERE / name.replace("-", "_") for name in self.withheld):
            paths += [*folder.glob("*.toml"), folder / "rules.py"]
        return paths

    def for_students(self) -> "Catalog":
        return Catalog((one.for_students() for one in self.files.values()), self.withheld)

    @cached_property
    def as_json(self) -> bytes:
        """Return the teacher's files as the page's worker may have them."""
        return msgspec.json.encode([one.for_students() for one in self.files.values()])

    @cached_property
    def revision(self) -> str:
        return hashlib.sha256(self.as_json).hexdigest()[:12]

    @cached_property
    def texts(self) -> dict[str, Json]:
        """Return what Watch says of each problem that it can play, without the code."""
        hidden = [name + OURS for name in self.replaced]
        return {
            one.name: one.texts
            | {"variant": _about_variants(one), "listed": one.name not in hidden}
            for one in map(self.find, [*self.names, *hidden])
            if one.texts["variant"]
        }


def _about_variants(problem: Problem) -> Json:
    """Describe a problem's versions.

    One with its own function or limit is not `judged` in Write.
    """
    is_exercise = bool(problem.exercise) and not problem.name.endswith(OURS)
    return {
        name: {
            "title": variant["title"],
            "judged": is_exercise and not {"function", "most"} & variant.keys(),
            "lines": variant["code"].count("\n"),
        }
        for name, variant in problem.texts["variant"].items()
    }


BUILT_IN = Catalog()
