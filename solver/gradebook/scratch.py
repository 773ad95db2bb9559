"""Makes the scratch copy in which one answer is judged, beside the student's other files."""

import hashlib
import re
import shutil
from collections.abc import Iterable, Sequence
from pathlib import Path, PurePosixPath

from ..tracing import script
from .contents import Contents, contents_of
from .names import stem_of
from .students import OwnFile

MOST_BYTES, MOST_FILES = 2_500_000, 200  # beside an answer, of which code comes first
LONGEST_NAME = 80  # bytes of one part of a path on the disk
_CODING_LINE = re.compile(r"\A((?:.*\n)?[ \t]*#.*?coding[:=][ \t]*)[-\w.]+")


def copy_to(
    folder: Path, answer: OwnFile, others: Iterable[OwnFile], functions: Sequence[str]
) -> Path:
    """Copy an answer into a folder, with the files in its own folder and below. Return its copy."""
    home, room = answer.place[:-1], MOST_BYTES
    beside = [other for other in others if other.place[: len(home)] == home and _may_be_used(other)]
    beside.sort(key=lambda own: not own.place[-1].endswith(".py"))
    for own in beside[:MOST_FILES]:
        if own != answer and own.file and (size := own.file.stat().st_size) <= room:
            room -= size
            copy = folder.joinpath(*map(_short, own.place[len(home) :]))
            is_module = own.place[-1].endswith(".py")
            _write(
                copy, own.file, contents_of(own.file, copy.name, ()) if is_module else Contents()
            )
    assert answer.file
    name = answer.place[-1]
    contents = contents_of(answer.file, name, functions)
    if contents.is_taken_out and contents.language:
        name = stem_of(name) + contents.language.suffixes[0]
    _write(copy := folder / _short(name), answer.file, contents)
    return copy


def _may_be_used(own: OwnFile) -> bool:
    """Return whether a program could import or read a file. It would not read a report."""
    return PurePosixPath(own.place[-1]).suffix.lower() not in script.SUFFIXES - {".py"}


def _write(copy: Path, file: Path, contents: Contents) -> None:
    """Copy a file. Code is written in UTF-8, so that Python can import it however it was saved."""
    copy.parent.mkdir(parents=True, exist_ok=True)
    if contents.language:
        copy.write_text(_CODING_LINE.sub(r"\1utf-8", contents.text), "utf-8", "replace")
    else:
        shutil.copyfile(file, copy)


def _short(part: str) -> str:
    """Return a name that any file system takes."""
    is_plain = part.isprintable() and not re.search(r'[<>:"|?*\\/]', part) and part.strip(". ")
    if is_plain and len(part.encode()) <= LONGEST_NAME:
        return part
    suffix = PurePosixPath(part).suffix
    digest = hashlib.sha256(ascii(part).encode()).hexdigest()[:16]
    return digest + (suffix[:8] if suffix[1:].isalnum() else "")
