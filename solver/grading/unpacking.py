"""Lists the files of a folder or a zip, and lays each student's out in a folder of their own."""

import contextlib
import hashlib
import io
import os
import re
import shutil
import zipfile
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple

from ..errors import BadRequest
from ..tracing.records import Ending
from .students import Student, student_in, without_copy_number

MOST_UNPACKED, MOST_ENTRIES = 200_000_000, 50_000
LARGEST_FILE, LARGEST_ZIP = 2_000_000, 1_000_000_000  # bytes; a larger one is left packed
LONGEST_NAME = 80  # bytes of one part of a path on the disk
_EMPTY = "/.folder"  # a hidden file that stands for its folder, so that an empty one is seen
_UNREADABLE = (zipfile.BadZipFile, RuntimeError, OSError, EOFError, zlib.error)
_JUNK = {
    "__MACOSX",
    "__pycache__",
    "venv",
    "node_modules",
    "site-packages",
    "Thumbs.db",
    "desktop.ini",
}


class Entry(NamedTuple):
    """Describes one file that was handed in."""

    name: str  # the name in its row
    parts: tuple[str, ...]  # its path, below the folder or the zip that was named
    student: Student | None  # where a course site has named one
    file: Path | None = None  # on the disk, unless there is some trouble with it
    trouble: Ending | None = None


class _Packed(NamedTuple):
    parts: tuple[str, ...]
    size: int
    open: Callable[[], IO[bytes]]
    place: Path | None = None  # if it is on the disk already


class Unpacker:
    """Unpacks folders and zips into a scratch folder. Its limits cover all the zips of one run."""

    def __init__(self, scratch: Path) -> None:
        self._scratch = scratch
        self._bytes = self._entries = self._folders = 0

    def entries(self, path: Path) -> list[Entry]:
        """Return the files of a folder or a zip. A student's own zip inside it is opened too."""
        with self._listing(path) as packed:
            return [*self._lay_out(packed, str(path).rstrip("/\\"), (), None, 2)]

    @contextlib.contextmanager
    def _listing(self, path: Path) -> Iterator[list[_Packed]]:
        if path.is_dir():
            yield [*_walk(path)]
            return
        with zipfile.ZipFile(path) as archive:
            infos = archive.infolist()
            names = _names_of(infos)
            yield [
                _Packed(
                    _parts_of(name + _EMPTY * one.is_dir()),
                    one.file_size,
                    partial(archive.open, one),
                )
                for name, one in zip(names, infos, strict=True)
            ]

    def _lay_out(
        self,
        packed: list[_Packed],
        name: str,
        above: tuple[str, ...],
        owner: Student | None,
        depth: int,
    ) -> Iterator[Entry]:
        self._folders += 1
        root, taken = self._scratch / str(self._folders), set[Path]()
        kept, emptied = _without_junk(packed)
        self._count(name, [one for one in kept if not one.place and one.size <= LARGEST_FILE])
        for one in sorted(kept, key=lambda one: one.parts):
            student, place = _place_of(one.parts)
            entry = Entry("/".join([name, *one.parts]), (*above, *one.parts), owner or student)
            is_zip = one.parts[-1].lower().endswith(".zip")
            if one.size > (LARGEST_ZIP if is_zip else LARGEST_FILE):
                yield entry._replace(trouble=Ending("bulky"))
                continue
            file = one.place if one.place and not student else root.joinpath(*place)
            while file in taken:
                file = file.with_name(f"_{file.name}")
            taken.add(file)
            try:
                if file != one.place:
                    _copy(one, file, student is not None)
                if is_zip and depth:
                    yield from self._inner(entry, file, one.place, depth)
                else:
                    yield entry._replace(file=file)
            except _UNREADABLE as error:
                cause = "locked" if "encrypted" in str(error) else "damaged"
                yield entry._replace(trouble=Ending(cause))
        for folder in emptied:
            yield Entry(
                "/".join([name, *folder]),
                (*above, *folder, ""),
                owner or _place_of((*folder, ""))[0],
                trouble=Ending("nothing"),
            )

    def _inner(self, entry: Entry, file: Path, place: Path | None, depth: int) -> list[Entry]:
        with self._listing(file) as packed:
            found = [*self._lay_out(packed, entry.name, entry.parts, entry.student, depth - 1)]
        if file != place:
            file.unlink()
        found = [
            one for one in found if one.trouble != Ending("nothing") or one.student != entry.student
        ]
        return found or [entry._replace(trouble=Ending("nothing"))]

    def _count(self, name: str, packed: list[_Packed]) -> None:
        self._bytes += sum(one.size for one in packed)
        self._entries += len(packed)
        if self._bytes > MOST_UNPACKED or self._entries > MOST_ENTRIES:
            most = f"{MOST_UNPACKED // 10**6} MB and {MOST_ENTRIES:,} files"
            raise BadRequest(f"{name} is too large: the limit is {most}, unpacked")


def _walk(root: Path) -> Iterator[_Packed]:
    for folder, folders, files in os.walk(root):
        parts = Path(folder).relative_to(root).parts
        if parts and (_is_junk(parts[-1]) or "pyvenv.cfg" in files):
            folders.clear()
            yield _Packed((*parts, "pyvenv.cfg"), 0, io.BytesIO)  # it stands for all that is there
            continue
        yield _Packed((*parts, _EMPTY[1:]), 0, io.BytesIO)
        for file in (Path(folder, one) for one in files):
            if file.is_file():
                yield _Packed(
                    (*parts, file.name), file.stat().st_size, partial(io.FileIO, file), file
                )


def _is_junk(part: str) -> bool:
    return part.startswith((".", "~$")) or part in _JUNK


def _without_junk(packed: list[_Packed]) -> tuple[list[_Packed], list[tuple[str, ...]]]:
    """Return the files that may be someone's work, and the students' folders that have none."""
    environments = {one.parts[:-1] for one in packed if one.parts[-1:] == ("pyvenv.cfg",)} - {()}
    kept = [
        one
        for one in packed
        if one.parts and not any(map(_is_junk, one.parts))
        if not any(one.parts[:count] in environments for count in range(1, len(one.parts)))
    ]
    depth, paths = 0, [one.parts for one in kept]
    while len(paths) > 1 and all(
        len(one) > depth + 1 and one[depth] == paths[0][depth] for one in paths
    ):
        if (
            student_in(paths[0][depth])
            or len({one[depth + 1] for one in paths if len(one) > depth + 2}) < 2
        ):
            break
        depth += 1  # past a folder that is around the whole class
    tops = {
        one.parts[: depth + 1]
        for one in packed
        if len(one.parts) > depth + 1 and one.parts[: depth + 1] not in environments
    }
    empty = tops - {one[: depth + 1] for one in paths}
    return kept, sorted(one for one in empty if not any(map(_is_junk, one)))


def _names_of(infos: list[zipfile.ZipInfo]) -> list[str]:
    """Return the names in a zip.

    Those that are not marked as UTF-8 may be in GBK or code page 437.
    """
    unmarked = {
        one: one.filename.encode("cp437")
        for one in infos
        if not one.flag_bits & 0x800 and one.filename == one.orig_filename.replace(os.sep, "/")
    }
    foreign = [one for one in unmarked.values() if _decoded(one, "utf-8") is None]
    # Most Western names are valid GBK too, but not its common characters.
    is_chinese = 2 * sum(_decoded(one, "gb2312") is not None for one in foreign) > len(foreign)
    encodings = ("utf-8", "gb18030") if is_chinese else ("utf-8",)
    readings = {one: [_decoded(name, way) for way in encodings] for one, name in unmarked.items()}
    return [next(filter(None, readings.get(one, ())), one.filename) for one in infos]


def _decoded(data: bytes, encoding: str) -> str | None:
    try:
        return data.decode(encoding)
    except UnicodeDecodeError:
        return None


def _parts_of(name: str) -> tuple[str, ...]:
    """Return the parts of a path, without any that could lead out of its folder."""
    return tuple(one for one in re.split(r"[/\\]", name) if one not in ("", ".", ".."))


def _place_of(parts: tuple[str, ...]) -> tuple[Student | None, list[str]]:
    """Return a file's student, and a path for it in which all their files are side by side."""
    for at, part in enumerate(parts):
        if found := student_in(part):
            student, rest = found
            own = [*parts[:at], "_".join(student), *filter(None, [rest, *parts[at + 1 :]])]
            return student, [*map(_short, own if rest or parts[at + 1 :] else [*own, "file"])]
    return None, [*map(_short, parts)]


def _short(part: str) -> str:
    """Return a name that any file system takes."""
    if len(part.encode(errors="replace")) <= LONGEST_NAME and not re.search(
        r'[<>:"|?*\0-\x1f]', part
    ):
        return part
    suffix = PurePosixPath(part).suffix
    return (
        hashlib.sha256(ascii(part).encode()).hexdigest()[:16]
        + (suffix if suffix[1:].isalnum() else "")[:8]
    )


def _copy(packed: _Packed, file: Path, is_renamed: bool) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    with packed.open() as source, file.open("wb") as target:
        shutil.copyfileobj(source, target)
    first = file.with_name(without_copy_number(file.name))
    if is_renamed and first != file and not first.exists():
        shutil.copyfile(file, first)
