"""Says what part each file that was handed in can play: an answer, a test, a report or data."""

import re
from collections.abc import Iterable, Sequence
from enum import IntEnum
from pathlib import PurePath

from ..tracing import script
from .contents import Contents, contents_of, defines_any
from .names import stem_of
from .unpacking import Item

_TESTS = r"(?i)(^tests?(_|$)|_tests?$|\.(test|spec)$|^(conftest|setup|__init__)$)"


class Role(IntEnum):
    """Ranks a student's files by what they hold. Only her best-ranked files are judged."""

    ANSWER = 0  # it defines the problem's function, or with no problem, is any program
    ANSWER_IN_TEXT = 1  # a report may quote the code
    CODE = 2
    TEST = 3
    DOCUMENT = 4  # or anything else that is work, and cannot be run
    DATA = 5


class Roles:
    def __init__(self, functions: Sequence[str]) -> None:
        """Take the names of the problem's functions. With no names, any program is an answer."""
        self.functions = functions
        self._read: dict[Item, tuple[Role, set[str]]] = {}

    def of(self, item: Item) -> Role:
        """Return a file's role, or for a folder the best role among its files."""
        return min(self._facts(leaf)[0] for leaf in item.leaves)

    def imported_by(self, items: Iterable[Item]) -> set[str]:
        """Return the module names that the programs among these files import, tests left out."""
        facts = (self._facts(leaf) for item in items for leaf in item.leaves)
        return {name for role, imports in facts if role != Role.TEST for name in imports}

    def _facts(self, leaf: Item) -> tuple[Role, set[str]]:
        if leaf not in self._read:
            contents = (
                contents_of(leaf.file, leaf.name, self.functions) if leaf.file else Contents()
            )
            self._read[leaf] = self._role(leaf, contents), contents.imports - {stem_of(leaf.name)}
        return self._read[leaf]

    def _role(self, leaf: Item, contents: Contents) -> Role:
        stem, suffix = stem_of(leaf.name), PurePath(leaf.name).suffix.lower()
        if not contents.language:
            is_document = contents.trouble and contents.trouble.cause != "no-code"
            is_work = leaf.trouble or is_document or suffix in script.SUFFIXES
            return Role.DOCUMENT if is_work else Role.DATA
        if re.search(_TESTS, stem) and contents.imports:
            return Role.TEST
        if self.functions and not defines_any(contents.text, self.functions):
            return Role.CODE
        return Role.ANSWER_IN_TEXT if leaf.name.lower() == f"{stem.lower()}.txt" else Role.ANSWER
