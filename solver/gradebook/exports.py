"""Reads who handed each file in, from the names in a download of Canvas, Moodle or Blackboard."""

import re
from collections.abc import Collection
from itertools import takewhile
from typing import NamedTuple

from .names import is_personal

_MOODLE = re.compile(
    r"(?P<name>.+?)_(?P<id>\d+)_assignsubmission_(?:file|onlinetext)_?(?P<rest>.*)"
)
_BLACKBOARD = re.compile(r"(?P<start>.+_.+?)_attempt_\d{4}(?:-\d\d){5}_?(?P<rest>.*)")
_LATE = r"(?:(?:LATE|late)_)?"
_CANVAS = re.compile(
    rf"(?:{_LATE}anon_{_LATE}(?P<anonymous>[^\W_]+)|(?P<name>.+?)_{_LATE}(?P<id>\d+))"
    r"_(?:(?P<file>\d{3,})_(?P<rest>.+)|(?:text|link)\.html)"
)


class Student(NamedTuple):
    name: str
    id: str = ""


class Upload(NamedTuple):
    student: Student
    name: str  # the file's own, without what the course site has added


def uploads_in(
    names: Collection[str], work: Collection[str], folders: Collection[str]
) -> dict[str, Upload]:
    """Return the owner of each name in one folder that a course site has made.

    `work` has those of the names that may be someone's work. Canvas makes no `folders`.
    """
    found = _of_moodle(names) | _of_blackboard(names)
    others = [name for name in names if name not in found and name not in folders]
    return found | _of_canvas(others, {*work} - found.keys())


def _of_moodle(names: Collection[str]) -> dict[str, Upload]:
    matches = filter(None, map(_MOODLE.fullmatch, names))
    return {
        match[0]: Upload(Student(match["name"], match["id"]), match["rest"]) for match in matches
    }


def _of_blackboard(names: Collection[str]) -> dict[str, Upload]:
    """Return the owners of Blackboard's names, such as `Week_3_a_smith_attempt_…`."""
    matches = [*filter(None, map(_BLACKBOARD.fullmatch, names))]
    words = zip(*(match["start"].split("_")[:-1] for match in matches), strict=False)
    common = "_".join(same[0] for same in takewhile(lambda same: len({*same}) == 1, words))
    assignment = re.sub(r"_[a-z]$", "", common)  # an initial that all of them happen to share
    return {
        match[0]: Upload(Student(match["start"].removeprefix(f"{assignment}_")), match["rest"])
        for match in matches
    }


def _of_canvas(names: Collection[str], work: set[str]) -> dict[str, Upload]:
    """Return the owners of Canvas's names, such as `liann_101_9001_hw.py`, if all names fit.

    A name such as `hw_3_2026_fall` has the same form.
    """
    uploads, files = {}, []
    for match in filter(None, map(_CANVAS.fullmatch, names)):
        anonymous = match["anonymous"]
        student = Student(match["name"] or f"anon_{anonymous}", anonymous or match["id"])
        # Canvas adds `-1` to a second upload, under which name no other file would import it.
        uploads[match[0]] = Upload(student, re.sub(r"-\d+(?=\.\w+$)", "", match["rest"] or ""))
        if match["file"]:
            files.append(match["file"])
    students = {upload.student for upload in uploads.values()}
    # A teacher may have added a file that came by mail.
    is_whole = len(work - uploads.keys()) < len(students) and len(files) == len({*files})
    are_people = all(is_personal(student.name) for student in students)
    has_one_name_each = len({student.id for student in students}) == len(students)
    # A shared start such as `cs_101_` would be one student with the whole class's files.
    is_class = len({student.name for student in students}) > 1 or len(uploads) == 1
    return uploads if is_whole and are_people and has_one_name_each and is_class else {}
