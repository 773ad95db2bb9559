"""Runs a judge's cases on a program, untraced. A case may load a teacher's file in its place."""

import __future__

import ast
import contextlib
import json
import os
import random
from functools import lru_cache
from typing import Any

from ...languages.syntax import first_line_of
from .compiling import remember_source
from .examples import GIVEN, SEED, Examples
from .printed import OutputCollector

_WITH_CODE = (ast.FunctionDef, ast.ClassDef)
_setting_of = lru_cache(maxsize=1)(json.loads)


class Cases:
    examples: Examples

    def __init__(self, job: dict[str, Any], names: dict[str, Any], most_entries: int = 0) -> None:
        """Prepare before the program runs, since the program needs the teacher's given code.

        With `most_entries`, a larger result raises MemoryError.
        """
        self._most_entries = most_entries
        self._filename = job["path"]
        self.printed = OutputCollector(self._filename)
        self._folder = job["folder"]
        if job["setting"]:
            # The given code finds its data in the folder.
            with contextlib.chdir(self._folder) if self._folder else contextlib.nullcontext():
                self._set_up(_setting_of(job["setting"]), names)

    def result_of(self, case: Any) -> Any:
        if "module" in case:  # a teacher's, which the cases after it are about
            return self._load(case["module"], case["given_lines"], case["setting"])
        return self.examples.result_of(case)

    @staticmethod
    def has_failed(result: Any) -> bool:
        """Return whether any statement of a case raised."""
        return isinstance(result, list) and any(observed[-1] is not None for observed in result)

    def _weighed(self, value: Any) -> Any:
        """Return a value, or raise MemoryError if it has too many entries to be written out."""
        waiting = [value] if self._most_entries else []
        for current in waiting:
            if type(current) in (list, tuple):
                waiting += current
                if len(waiting) > self._most_entries:
                    raise MemoryError
        return value

    def _set_up(self, setting: dict[str, Any], names: dict[str, Any]) -> None:
        setting = setting | {"file": os.path.join(self._folder, setting["file"])}
        names.setdefault("__file__", setting["file"])
        self.examples = Examples(setting, names, self._filename, self.printed, self._weighed)

    def _load(self, text: str, given_lines: list[int], setting: dict[str, Any]) -> None:
        """Run a teacher's file from top to bottom, as an import would."""
        names = {"__name__": "program"}
        self._set_up(setting, names)
        random.seed(SEED)
        tree = ast.parse(text)
        flags = (
            compile(tree, "", "exec", dont_inherit=True).co_flags
            & __future__.annotations.compiler_flag
        )
        remember_source(self._filename, text)
        remember_source(GIVEN, text)
        for node in tree.body:
            # What a given function prints is the example's printing, and not the solution's.
            is_given = first_line_of(node) in given_lines and isinstance(node, _WITH_CODE)
            filename = GIVEN if is_given else self._filename
            exec(compile(ast.Module([node], []), filename, "exec", flags, dont_inherit=True), names)
        self.printed.take()
