"""A teacher's problem files. Each is read and tested again when it changes."""

import threading
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from ...tracing.child_runner import run_in_child
from ...tracing.executor import Executor
from ..catalog import BUILT_IN, Catalog
from .reading import FILE_NAME, read_file
from .record import FileMistake, ProblemFile

Stamp = tuple[Path, int, int]  # a file, with its time and its size


class LoadedProblems(NamedTuple):
    catalog: Catalog
    mistakes: dict[str, FileMistake]  # by the name of the file that each has cost


def files_in(folder: Path) -> list[Path]:
    """Return a folder's problem files in their order."""
    found = [
        (int(named[1] or 10**9), named[2], file)
        for file in folder.glob("*")
        if (named := FILE_NAME.fullmatch(file.name))
        and file.name[0] not in "._~#"
        and file.is_file()
    ]
    return [file for _, _, file in sorted(found)]


class ProblemFiles:
    def __init__(self, files: Callable[[], list[Path]] = list) -> None:
        self.latest = LoadedProblems(BUILT_IN, {})
        self._files = files
        self._read: dict[Stamp, ProblemFile | FileMistake] = {}
        self._lock = threading.Lock()

    def contents(self) -> LoadedProblems:
        """Return the problems as their files are now."""
        with self._lock:
            stamps = [*map(_stamp, self._files())]
            if stamps != [*self._read]:
                new = _load([one for one in stamps if one not in self._read])
                self._read = {one: (self._read | new)[one] for one in stamps}
                self.latest = self._sorted()
            return self.latest

    def _sorted(self) -> LoadedProblems:
        files: dict[str, ProblemFile] = {}
        mistakes = {}
        for (path, _, _), one in self._read.items():
            if isinstance(one, FileMistake):
                mistakes[path.name] = one
            elif first := files.get(one.name):
                cause = f"{first.file_name} has the name {one.name!r} already"
                mistakes[path.name] = FileMistake(0, cause)
            else:
                files[one.name] = one
        return LoadedProblems(Catalog(files.values()), mistakes)


def _stamp(path: Path) -> Stamp:
    try:
        status = path.stat()
    except OSError:  # an editor is replacing it
        return path, 0, 0
    return path, status.st_mtime_ns, status.st_size


def _load(stamps: list[Stamp]) -> dict[Stamp, ProblemFile | FileMistake]:
    from ...judging.suites.verifying import verify  # a course without files starts without it

    read: dict[Stamp, ProblemFile | FileMistake] = {}
    for stamp in stamps:
        try:
            read[stamp] = read_file(stamp[0])
        except FileMistake as mistake:
            read[stamp] = mistake
    exercises = {
        at: one for at, one in read.items() if isinstance(one, ProblemFile) and one.functions
    }
    return read | dict(
        zip(exercises, verify([*exercises.values()], Executor(run_in_child)), strict=True)
    )


def describe_mistake(name: str, mistake: FileMistake, in_full: bool = False) -> str:
    """Return a mistake in words. `in_full` is for the teacher's terminal, never for a page."""
    return f"{name}: {mistake}" + f" ({mistake.secret})" * bool(in_full and mistake.secret)
