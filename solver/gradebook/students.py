"""Sorts the files of a class by student. Two names are taken for one person only on evidence."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from ..ending import Ending
from .exports import Student
from .names import stem_of, without_version, words_of
from .roles import Role, Roles
from .sections import Sections, stem
from .unpacking import Item

MOST_SHARED = 100
_ABOUT_THE_CLASS = r"(?i)(index\.html|readme(\.\w+)?|__init__\.py|.*\.(csv|xlsx?))"


class OwnFile(NamedTuple):
    """Holds one of a student's files."""

    path: str  # as her row shows it
    place: tuple[str, ...]  # its path among her other files, as it was on her computer
    file: Path | None
    trouble: Ending | None


class Submission(NamedTuple):
    """Holds all that one student has handed in."""

    student: Student
    files: Sequence[OwnFile]
    answers: Sequence[OwnFile]  # those of the files that are judged; there is at least one
    shared: Sequence[OwnFile] = ()  # modules and data in the class's folder, which `--trust` lends


class Class(NamedTuple):
    submissions: list[Submission]
    unowned: list[str]  # the paths of the files that are about the whole class


@dataclass(eq=False)
class _Pile:
    """Collects one student's files, each with its path inside her submission."""

    student: Student
    folder: Item
    shared: Sequence[OwnFile]
    places: dict[Item, tuple[str, ...]] = field(default_factory=dict)


def class_in(folders: Sequence[Item], functions: Sequence[str], problem: str = "") -> Class:
    """Return one submission for each student in the folders, in the order of their files."""
    register = _Register(functions, problem)
    register.take(Item("", "", children=[*folders]), is_lone=True, are_suspect=True)
    order = {
        leaf: at for at, leaf in enumerate(leaf for folder in folders for leaf in folder.leaves)
    }
    piles = sorted(
        register.piles.values(), key=lambda pile: min(map(order.__getitem__, pile.places))
    )
    times = Counter(pile.student for pile in piles)
    for pile in (pile for pile in piles if times[pile.student] > 1):  # namesakes in two sections
        pile.student = Student(f"{stem(pile.folder)}/{pile.student.name}")
    return Class([*map(register.submission_of, piles)], register.unowned)


class _Register:
    def __init__(self, functions: Sequence[str], problem: str) -> None:
        self._roles = Roles(functions)
        self._sections = Sections(self._roles, words_of(" ".join([problem, *functions])))
        self.piles: dict[object, _Pile] = {}
        self.unowned: list[str] = []

    def take(self, folder: Item, is_lone: bool, are_suspect: bool = False) -> None:
        """Divide the entries of a folder that holds several students among those students."""
        unowned = [*filter(self._is_about_the_class, folder.children)]
        self.unowned += (child.path for child in unowned)
        children = [child for child in folder.children if child not in unowned]
        uploads = self._sections.uploads(children)
        for child in (child for child in children if child.name in uploads):
            student, name = uploads[child.name]
            pile = self.piles.setdefault(student, _Pile(student, folder, ()))
            pile.places |= _places(child, name or child.name)
        others = [child for child in children if child.name not in uploads]
        inner = [child for child in others if child.children]
        is_lone &= len(children) == 1
        sections = self._sections.among(inner, are_suspect or is_lone)
        for section in sections:
            self.take(section, is_lone)
        self._take_people(folder, [child for child in others if child not in sections])

    def _take_people(self, folder: Item, children: list[Item]) -> None:
        """Make a student of each entry of a folder, except a report or an earlier attempt."""
        loose = (child for child in children if child.file and self._roles.of(child) > Role.ANSWER)
        shared = [_own(child, (child.name,)) for child in loose][:MOST_SHARED]
        answering = defaultdict[str, list[_Pile]](list)
        for child in sorted(children, key=self._roles.of):
            person, name = self._sections.person(child), stem(child)
            if self._roles.of(child) > Role.ANSWER and len(answering[person]) == 1 and person:
                pile = answering[person][0]
            else:
                # `ann (1).py` is Ann's too, but `hw.py` and `hw (1).py` may be two people's.
                name = without_version(name) if person else name
                key = (folder, name if person else child)
                pile = self.piles.setdefault(key, _Pile(Student(name), folder, shared))
                if pile not in answering[person] and self._roles.of(child) == Role.ANSWER:
                    answering[person].append(pile)
            pile.places |= _places(child, child.name)

    def submission_of(self, pile: _Pile) -> Submission:
        best = min(map(self._roles.of, pile.places))
        answers = [leaf for leaf in pile.places if self._roles.of(leaf) == best]
        if best > Role.ANSWER_IN_TEXT or not self._roles.functions:
            helpers = self._roles.imported_by(answers)
            answers = [
                leaf for leaf in answers if stem_of(pile.places[leaf][-1]) not in helpers
            ] or answers
        answers.sort(key=lambda leaf: len(leaf.path))  # `hw.py` before `hw_old.py`
        judged = answers if best <= Role.ANSWER_IN_TEXT else answers[:1]
        files = {leaf: _own(leaf, place) for leaf, place in pile.places.items()}
        return Submission(
            pile.student, [*files.values()], [files[leaf] for leaf in judged], pile.shared
        )

    def _is_about_the_class(self, item: Item) -> bool:
        is_named_so = not item.children and re.fullmatch(_ABOUT_THE_CLASS, item.name)
        is_upload = is_named_so and re.search(r"_\d+_|_attempt_", item.name)
        return bool(is_named_so) and not is_upload and self._roles.of(item) > Role.ANSWER


def _places(item: Item, name: str) -> dict[Item, tuple[str, ...]]:
    def inside(item: Item, place: tuple[str, ...]) -> Iterator[tuple[Item, tuple[str, ...]]]:
        if not item.children:
            yield item, place
        for child in item.children:
            yield from inside(child, (*place, child.name))

    return dict(inside(item, (name,)))


def _own(leaf: Item, place: tuple[str, ...]) -> OwnFile:
    return OwnFile(leaf.path, place, leaf.file, leaf.trouble)
