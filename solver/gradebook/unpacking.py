"""Lists what was handed in as a tree of folders and files. Zips are unpacked into scratch files."""

import io
import os
import re
import shutil
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property, partial
from pathlib import Path
from typing import IO, NamedTuple

from click import format_filename

from ..ending import Ending
from ..errors import BadRequest
from ..text_files import NotText, decoded

MOST_UNPACKED, MOST_ENTRIES = 200_000_000, 50_000
LARGEST_FILE, LARGEST_ZIP = 2_000_000, 1_000_000_000  # bytes; a larger one is left packed
DEEPEST_ZIP = 3  # a download that was zipped again, with a student's own zip in it
_UNREADABLE = (zipfile.BadZipFile, RuntimeError, OSError, EOFError, zlib.error)
_ENVIRONMENT = "pyvenv.cfg"  # the folders beside this file hold installed libraries
_JUNK = {
    "__MACOSX",
    "__pycache__",
    "venv",
    "node_modules",
    "site-packages",
    "Thumbs.db",
    "desktop.ini",
}


@dataclass(eq=False)
class Item:
    """Holds a file that was handed in, or a folder or a zip with what is in it."""

    name: str
    path: str  # as a row shows it
    file: Path | None = None  # where it can be read; a folder has none, nor has a file in trouble
    trouble: Ending | None = None
    children: list["Item"] = field(default_factory=list)

    @cached_property
    def leaves(self) -> list["Item"]:
        """Return all the files below a folder or a zip. A file returns itself."""
        return [leaf for child in self.children for leaf in child.leaves] or [self]


class _Listed(NamedTuple):
    """Describes one entry of a folder or a zip. A folder's path ends in an empty part."""

    parts: tuple[str, ...]
    size: int = 0
    open: Callable[[], IO[bytes]] = io.BytesIO
    place: Path | None = None  # if it is on the disk already
    is_link: bool = False


class Unpacker:
    """Reads folders and zips. Its limits cover all the zips of one run."""

    def __init__(self, scratch: Path) -> None:
        self._scratch = scratch
        self._bytes = self._entries = self._files = 0

    def item_at(self, path: Path) -> Item:
        """Return a file, a folder or a zip that the user has named."""
        name = path.resolve().name if path.is_dir() else path.name
        item = Item(format_filename(name), format_filename(path).rstrip("/\\"))
        if path.is_dir():
            self._fill(item, [*_walk(path)], DEEPEST_ZIP)
        else:
            self._take(item, _Listed((path.name,), path.stat().st_size, place=path), DEEPEST_ZIP)
        return item

    def _fill(self, root: Item, listing: list[_Listed], depth: int) -> None:
        """Give a folder or a zip its children."""
        kept = sorted(_without_junk(listing), key=lambda listed: listed.parts)
        self._count(root, [entry for entry in kept if not entry.place and entry.parts[-1]])
        folders: dict[tuple[str, ...], Item] = {(): root}
        for listed in kept:
            for count, name in enumerate(listed.parts[:-1], 1):
                if listed.parts[:count] not in folders:
                    folders[listed.parts[:count]] = _add(folders[listed.parts[: count - 1]], name)
            if listed.parts[-1]:
                self._take(_add(folders[listed.parts[:-1]], listed.parts[-1]), listed, depth)
        for folder in folders.values():
            folder.trouble = None if folder.children else Ending("nothing")

    def _take(self, item: Item, listed: _Listed, depth: int) -> None:
        """Record where a file lies, or unpack a zip. Note any error on the item instead."""
        is_zip = item.name.lower().endswith(".zip") and depth > 0
        if listed.is_link or listed.size > (LARGEST_ZIP if is_zip else LARGEST_FILE):
            item.trouble = Ending("link" if listed.is_link else "bulky")
            return
        try:
            file = listed.place or self._unpacked(listed)
            if not is_zip:
                item.file = file
                return
            with zipfile.ZipFile(file) as archive:
                self._fill(item, _listing_of(archive), depth - 1)
            if not listed.place:
                file.unlink()
        except _UNREADABLE as error:
            item.trouble = Ending("locked" if "encrypted" in str(error) else "damaged")

    def _unpacked(self, listed: _Listed) -> Path:
        """Return a new scratch file with an entry's bytes. No name from a zip is in its path."""
        self._files += 1
        self._scratch.mkdir(parents=True, exist_ok=True)
        with (
            listed.open() as source,
            (file := self._scratch / str(self._files)).open("wb") as target,
        ):
            shutil.copyfileobj(source, target)
        return file

    def _count(self, root: Item, packed: list[_Listed]) -> None:
        self._bytes += sum(listed.size for listed in packed if listed.size <= LARGEST_FILE)
        self._entries += len(packed)
        if self._bytes > MOST_UNPACKED or self._entries > MOST_ENTRIES:
            most = f"{MOST_UNPACKED // 10**6} MB and {MOST_ENTRIES:,} files"
            raise BadRequest(f"{root.path} is too large: the limit is {most}, unpacked")


def _add(folder: Item, name: str) -> Item:
    name = format_filename(name)  # one that is no text on the disk could not be written in a row
    folder.children.append(child := Item(name, f"{folder.path}/{name}"))
    return child


def _walk(root: Path) -> Iterator[_Listed]:
    for folder, folders, files in os.walk(root):
        parts = Path(folder).relative_to(root).parts
        links = [name for name in folders if Path(folder, name).is_symlink()]
        folders[:] = [name for name in folders if not _is_junk(name) and _ENVIRONMENT not in files]
        yield _Listed((*parts, ""))
        for file in (Path(folder, name) for name in (*files, *links)):
            if file.is_symlink():  # it could lead to the teacher's solution, or to a classmate's
                yield _Listed((*parts, file.name), place=file, is_link=True)
            elif file.is_file():
                yield _Listed((*parts, file.name), file.stat().st_size, place=file)


def _listing_of(archive: zipfile.ZipFile) -> list[_Listed]:
    infos = archive.infolist()
    return [
        _Listed(_parts_of(name, info.is_dir()), info.file_size, partial(archive.open, info))
        for name, info in zip(_names_of(infos), infos, strict=True)
    ]


def _names_of(infos: list[zipfile.ZipInfo]) -> list[str]:
    """Return the names in a zip. Those that are not marked as UTF-8 are read as one text."""
    unmarked = [
        info
        for info in infos
        if not info.flag_bits & 0x800 and not info.filename.isascii()
        if info.filename == info.orig_filename.replace(os.sep, "/") and "\n" not in info.filename
    ]
    joined = "\n".join(info.filename for info in unmarked).encode("cp437")
    try:
        names = dict(zip(unmarked, decoded(joined, "cp437").split("\n"), strict=False))
    except NotText:
        names = {}
    return [names.get(info, info.filename) for info in infos]


def _parts_of(name: str, is_folder: bool) -> tuple[str, ...]:
    """Return the parts of a path in a zip, without any that could lead out of its folder."""
    parts = [part for part in re.split(r"[/\\]", name) if part not in ("", ".", "..")]
    return (*parts, "") if is_folder or not parts else tuple(parts)


def _is_junk(part: str) -> bool:
    return part.startswith((".", "~$")) or part in _JUNK


def _without_junk(listing: list[_Listed]) -> Iterable[_Listed]:
    """Return the entries that may be someone's work. A folder with only junk in it stays, empty."""
    environments = {entry.parts[:-1] for entry in listing if entry.parts[-1] == _ENVIRONMENT}
    files, folders = [], set[tuple[str, ...]]()
    for listed in listing:
        *above, name = parts = listed.parts
        junk = (at for at, part in enumerate(above) if _is_junk(part) or parts[:at] in environments)
        folder = parts[: next(junk, len(above))]
        if len(folder) == len(above) and name not in ("", _ENVIRONMENT) and not _is_junk(name):
            files.append(listed)
        elif folder not in environments:
            folders.add(folder)
        else:
            folders.add(folder[:-1])
    return [*files, *(_Listed((*folder, "")) for folder in folders)]
