"""Picks what is judged among the files of a class, so that every student has a row."""

import re
import zipfile
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path, PurePath
from typing import NamedTuple

from ..errors import BadRequest
from ..languages import PYTHON
from ..phrases import Phrase, say
from ..tracing import script
from ..tracing.records import Ending
from .contents import Contents, contents_of
from .students import Student, without_copy_number
from .unpacking import Entry, Unpacker

MOST_OF_ONE = 3  # files with the function, in a folder that is one student's and not a section's
_TESTS = r"(?i)(^tests?(_|$)|_tests?$|\.(test|spec)$|^(conftest|setup|__init__)$)"
_ABOUT_THE_CLASS = r"(?i)(index\.html|readme(\.\w+)?|.*\.(csv|xlsx))"


class SubmittedFile(NamedTuple):
    name: str
    student: Student
    file: Path | None = None
    is_copied: bool = True  # it runs in a scratch copy, and not in its place
    suffix: str = ""  # of its code's language, where that has to be taken out of the file
    trouble: Ending | None = None  # why it cannot be judged
    remarks: tuple[Phrase, ...] = ()


def submissions_in(path: Path, unpacker: Unpacker, functions: Sequence[str]) -> list[SubmittedFile]:
    """Return the submissions in a file, a folder or a zip.

    `functions` are the problem's, if any.
    """
    is_zip = path.suffix.lower() == ".zip" and not path.is_dir()
    if not path.is_dir() and not is_zip:
        contents = contents_of(path) if path.suffix.lower() in (".ipynb", ".txt") else Contents()
        is_code = contents.language and (
            path.suffix.lower() == ".txt" or any(map(contents.defines, functions))
        )
        suffix = contents.language.suffixes[0] if contents.language and is_code else ""
        is_copied = bool(suffix) and (suffix != ".py" or path.suffix.lower() == ".ipynb")
        return [SubmittedFile(str(path), Student(path.stem), path, is_copied, suffix * is_copied)]
    try:
        entries = unpacker.entries(path)
    except zipfile.BadZipFile:
        return [SubmittedFile(str(path), Student(path.stem), trouble=Ending("damaged"))]
    found = [one for group in _groups(entries) for one in _picked(*group, functions)]
    if not found:
        raise BadRequest(f"{path} has no programs in it")
    return sorted(found, key=lambda one: one.name)


def _groups(entries: list[Entry]) -> Iterator[tuple[Student | None, list[Entry]]]:
    """Yield each student's files. Those at the top, whose owners are not known, have None."""
    depth, paths = 0, [one.parts for one in entries if not one.student]
    while paths and all(len(one) > depth + 1 and one[depth] == paths[0][depth] for one in paths):
        depth += 1  # past a folder that is around everything
    groups: dict[Student | None, list[Entry]] = defaultdict(list)
    for entry in entries:
        is_inside = len(entry.parts) > depth + 1
        own = Student(entry.parts[depth].removesuffix(".zip")) if is_inside else None
        groups[entry.student or own].append(entry)
    yield from groups.items()


def _picked(
    student: Student | None, entries: list[Entry], functions: Sequence[str]
) -> Iterator[SubmittedFile]:
    read = {
        one: contents_of(one.file) if one.file else Contents(trouble=one.trouble) for one in entries
    }
    imports = {one: _imports(one, read[one]) for one in entries}
    imported = {file for one in entries for file in imports[one]}
    if functions:
        real = [one for one in entries if any(map(read[one].defines, functions))]
    else:  # any program counts that is no helper. What only a test imports is no helper.
        used = {file for one in entries if not _is_test(one, read[one]) for file in imports[one]}
        programs = (
            one for one in entries if read[one].language and not one.parts[-1].endswith(".ipynb")
        )
        real = [
            one
            for one in programs
            if _key(one) not in used and not (_is_test(one, read[one]) and imports[one])
        ]
    is_one = student is not None and (bool(entries[0].student) or len(real) <= MOST_OF_ONE)
    keys, has_code = set(map(_key, real)), any(one.language for one in read.values())
    several = (
        (say("grading.several", count=len(real), name=functions[-1]),)
        if functions and is_one and len(real) > 1
        else ()
    )
    found = []
    for entry, contents in read.items():
        name = entry.parts[-1]
        if entry not in real and contents.language:
            is_part = _key(entry) in imported or (
                real and (imports[entry] & keys or _is_test(entry, contents))
            )
            if is_part or name == "__init__.py":
                continue
        elif entry not in real and PurePath(name).suffix.lower() not in script.SUFFIXES:
            is_extra = is_one and (real or (has_code and entry.trouble != Ending("damaged")))
            if is_extra or (not student and re.fullmatch(_ABOUT_THE_CLASS, name)):
                continue
        owner = student if student and is_one else Student(name.partition(".")[0])
        is_taken = (
            contents.is_taken_out
            and contents.language
            and (entry in real or not name.endswith(".ipynb"))
        )
        suffix = contents.language.suffixes[0] if contents.language and is_taken else ""
        remarks = several * (entry in real) + (say("grading.notebook"),) * bool(
            suffix and name.endswith(".ipynb")
        )
        found.append(
            SubmittedFile(entry.name, owner, entry.file, True, suffix, contents.trouble, remarks)
        )
    if not found and student:
        found.append(
            SubmittedFile(
                entries[0].name, student, entries[0].file, trouble=read[entries[0]].trouble
            )
        )
    yield from found


def _key(entry: Entry) -> str:
    """Return a file's path, under the name by which it can be imported."""
    return (
        str(entry.file.absolute().with_name(without_copy_number(entry.file.name)))
        if entry.file
        else ""
    )


def _imports(entry: Entry, contents: Contents) -> set[str]:
    """Return the paths of the files beside a program that it imports."""
    if not entry.file or not contents.language:
        return set()
    file = entry.file.absolute()
    if contents.language is PYTHON:
        return {path for path, _, _ in PYTHON.find_helpers(file, contents.text)} - {_key(entry)}
    named = re.findall(r"""(?:require\(|from )\s*['"]\./([\w.-]+)""", contents.text)
    return {
        str(file.with_name(name + end))
        for name in named
        for end in ("", *contents.language.suffixes)
    }


def _is_test(entry: Entry, contents: Contents) -> bool:
    uses_library = re.search(r"^(import|from) (unittest|pytest)\b", contents.text, re.M)
    return bool(uses_library or re.search(_TESTS, PurePath(entry.file or "").stem))
