"""The files that `check` is given: by name, in a folder, or in a course site's zip."""

import shutil
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ..errors import BadRequest
from ..tracing import script

MOST_UNPACKED, MOST_ENTRIES = 200_000_000, 10_000
MOST_DATA = 2_000_000  # bytes of the other files that go with a submission


class Submission(NamedTuple):
    name: str
    file: Path
    scratch: Path | None = None  # where to make its copy, unless it runs in place


class Unpacker:
    """Its limits are for all the zips of one run together."""

    def __init__(self, scratch: Path) -> None:
        self._scratch = scratch
        self._bytes = self._entries = self._folders = 0

    def submissions(self, path: Path) -> list[Submission]:
        if not path.is_dir() and not _is_zip(path):
            return [Submission(str(path), path)]
        found = list(self._within(path, str(path), 2))
        if not found:
            raise BadRequest(f"{path} has no programs in it")
        return found

    def _within(self, path: Path, name: str, depth: int) -> Iterator[Submission]:
        """A student's own zip may be inside the site's."""
        folder = path if path.is_dir() else self._unpack(path, name)
        files = [
            one
            for one in sorted(folder.rglob("*"))
            if one.is_file() and _is_handed_in(one.relative_to(folder))
        ]
        helpers = {
            one[0] for file in files if file.suffix == ".py" for one in script.read(file).helpers
        }
        for file in files:
            inner = f"{name.rstrip('/')}/{file.relative_to(folder).as_posix()}"
            if depth > 1 and _is_zip(file):
                try:
                    yield from list(self._within(file, inner, depth - 1)) or [
                        Submission(inner, file)
                    ]
                except zipfile.BadZipFile:
                    yield Submission(inner, file)
            elif str(file.absolute()) not in helpers and file.name != "__init__.py":
                yield Submission(inner, file, self._scratch)

    def _unpack(self, path: Path, name: str) -> Path:
        self._folders += 1
        folder = self._scratch / str(self._folders)
        with zipfile.ZipFile(path) as archive:
            entries = archive.infolist()
            self._bytes += sum(entry.file_size for entry in entries)
            self._entries += len(entries)
            if self._bytes > MOST_UNPACKED or self._entries > MOST_ENTRIES:
                most = f"{MOST_UNPACKED // 10**6} MB and {MOST_ENTRIES:,} files"
                raise BadRequest(f"{name} is too large: the limit is {most}, unpacked")
            try:
                archive.extractall(folder)  # which drops `..` and a leading `/`, and makes no links
            except (RuntimeError, OSError, EOFError, zlib.error) as error:
                raise zipfile.BadZipFile(str(error)) from error
        return folder


def copy_to(scratch: Path, submission: Submission) -> Path:
    """With the modules that it imports, and the data beside it. Gives the copy."""
    home = submission.file.absolute().parent
    helpers = [Path(one[0]) for one in script.read(submission.file).helpers]
    data = [one for one in home.iterdir() if one.is_file() and not _is_handed_in(Path(one.name))]
    data = data if sum(one.stat().st_size for one in data) <= MOST_DATA else []
    for file in [submission.file.absolute(), *helpers, *data]:
        copy = scratch / file.relative_to(home)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, copy)
    return scratch / submission.file.name


def _is_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip" and zipfile.is_zipfile(path)


def _is_handed_in(relative: Path) -> bool:
    """A file of the wrong kind gets a row too, so that no student is passed over in silence."""
    litter = any(
        part.startswith(".") or part in ("__MACOSX", "__pycache__", "venv")
        for part in relative.parts
    )
    return not litter and relative.suffix.lower() in script.SUFFIXES
