"""Tells a folder that is one student's from one that holds several, such as a section's.

The names inside it decide: `hw.py` and `hw_old.py` are one person's, and `ann.py` and `bo.py` two
people's. Where they leave a doubt, the folders beside it do.
"""

import re
from collections.abc import Collection, Sequence

from .exports import Upload, uploads_in
from .names import (
    is_numbered_copy,
    is_personal,
    names_a_section,
    person_in,
    stem_of,
    without_version,
    words_of,
)
from .roles import Role, Roles
from .unpacking import Item

FEW_ATTEMPTS = 3
MOST_ATTEMPTS = 6  # a folder with more answers is no one student's, whatever they are called


def stem(item: Item) -> str:
    """Return the name of a folder, or that of a file or a zip without its suffix."""
    is_folder = not item.file and not item.name.lower().endswith(".zip")
    is_empty = item.trouble and item.trouble.cause == "nothing"
    return item.name if is_folder and (item.children or is_empty) else stem_of(item.name)


class Sections:
    def __init__(self, roles: Roles, known: Collection[str]) -> None:
        """Take the `known` words, which name the problem and so are not a person's name."""
        self._roles, self._known = roles, {*known}

    def among(self, folders: Sequence[Item], are_suspect: bool = False) -> list[Item]:
        """Return the folders, among these siblings, that hold the work of several students."""
        if len(folders) == 1 and are_suspect:
            return [folder for folder in folders if self._is_whole_class(folder)]
        students = [folder for folder in folders if self._is_plainly_a_students(folder)]
        # Beside `ann/hw.py`, the files `a.py` and `b.py` are two attempts.
        sure = [folder for folder in folders if self._has_several(folder, 2 if students else 1)]
        if len(students) > max(1, len(sure)):  # among many students' folders, so is `flo/`
            sure = [folder for folder in sure if not self._may_be_one_students(folder)]
        are_suspect |= len(sure) > len(students)
        return [
            folder
            for folder in folders
            if folder in sure
            or ((are_suspect or names_a_section(folder.name)) and self._names_anyone(folder))
        ]

    def person(self, item: Item, folder: Item | None = None) -> str:
        """Return the words in a file's name that may be a person's, less those of its folder."""
        return person_in(stem(item), self._known | words_of(stem(folder) if folder else ""))

    def uploads(self, children: Sequence[Item]) -> dict[str, Upload]:
        """Return the owners that a course site has named among a folder's children."""
        work = [child.name for child in children if self._roles.of(child) < Role.DATA]
        folders = [child.name for child in children if child.children and stem(child) == child.name]
        return uploads_in([child.name for child in children], work, folders)

    def _is_whole_class(self, folder: Item) -> bool:
        """Return whether a folder that has no siblings holds a whole class, as it mostly does."""
        stems = [stem(answer) for answer in self._answers(folder)]
        are_attempts = len({*map(without_version, stems)}) < 2 and not any(
            map(is_numbered_copy, stems)
        )
        inner = [child for child in folder.children if child.children]
        is_wrapper = len(folder.children) == 1 and self.among(inner, are_suspect=True)
        return (
            not are_attempts
            or bool(is_wrapper)
            or self._has_several(folder)
            or self._names_anyone(folder)
        )

    def _is_plainly_a_students(self, folder: Item) -> bool:
        answers = self._answers(folder)
        return bool(answers) and not any(self.person(answer, folder) for answer in answers)

    def _may_be_one_students(self, folder: Item) -> bool:
        """Return whether a folder has a person's name, and only a few files that are answers."""
        answers = self._answers(folder)
        is_flat = not any(answer.children for answer in answers) and not self.uploads(
            folder.children
        )
        return is_flat and len(answers) <= FEW_ATTEMPTS and is_personal(stem(folder))

    def _has_several(self, folder: Item, shortest: int = 1) -> bool:
        """Return whether a folder surely holds several people, with names at least this long."""
        answers = self._answers(folder)
        people = sorted({self.person(answer, folder) for answer in answers}, key=len)
        people = [person for person in people if len(person) >= shortest]
        # `sums.py`, `sums_slow.py` and `sums_fast.py` are one person's.
        are_alike = all(person.startswith(f"{people[0]} ") for person in people[1:])
        inner = (child for child in folder.children if child.children)
        return (
            not are_alike
            or len(answers) > MOST_ATTEMPTS
            or len(_numbers_in(answers)) > FEW_ATTEMPTS
            or bool(self.uploads(folder.children))
            or any(self._has_several(child, shortest) for child in inner)
        )

    def _names_anyone(self, folder: Item) -> bool:
        """Return whether any work in a folder has a name or a number that may be a person's."""
        imported = self._roles.imported_by(folder.children)
        work = [child for child in folder.children if self._roles.of(child) < Role.DATA]
        return len(_numbers_in(work)) > 1 or any(
            self.person(child, folder) or self._names_anyone(child)
            for child in work
            if stem(child) not in imported or self._roles.of(child) == Role.ANSWER
        )

    def _answers(self, folder: Item) -> list[Item]:
        """Return the children that hold an answer. With no problem, a helper's file is none."""
        helpers = () if self._roles.functions else self._roles.imported_by(folder.children)
        answers = (
            child for child in folder.children if self._roles.of(child) <= Role.ANSWER_IN_TEXT
        )
        return [answer for answer in answers if stem(answer) not in helpers]


def _numbers_in(items: Sequence[Item]) -> set[tuple[str, ...]]:
    """Return the numbers that tell names apart, as in `total_13.py`, but not in `total_v2.py`."""
    return {tuple(re.findall(r"\d+", without_version(stem(item)))) for item in items} - {()}
