"""Reads who handed a file in, from the name that a course site has given it."""

import re
from typing import NamedTuple

# Each has the student's `name`, perhaps an `id`, and the `rest` that is the file's own name.
_EXPORTS = (
    r"(?P<name>.+?)_(?P<id>\d+)_assignsubmission_(?:file|onlinetext)(?:_(?P<rest>.*))?",  # Moodle
    r".+_(?P<name>[^_]+)_attempt_\d{4}(?:-\d\d){5}_?(?P<rest>.*)",  # Blackboard
    r"(?P<name>.+?)_(?:(?:LATE|late)_)?(?P<id>\d+)_\d{3,}_(?P<rest>.+)",  # Canvas
    r"(?P<name>.+?)_(?:(?:LATE|late)_)?(?P<id>\d+)_(?P<rest>(?:text|link)\.html)",
)


class Student(NamedTuple):
    name: str
    id: str = ""


def student_in(name: str) -> tuple[Student, str] | None:
    """Return the student in a file's or a folder's name, and what is left of the name."""
    for pattern in _EXPORTS:
        if found := re.fullmatch(pattern, name):
            return Student(found["name"], found.groupdict().get("id") or ""), found["rest"] or ""
    return None


def without_copy_number(name: str) -> str:
    """Return a file's name without the `-1` that Canvas adds to a second upload."""
    return re.sub(r"-\d+(?=\.\w+$)", "", name)
