"""Runs a judge's cases on a program, untraced, and gives each result as plain data.

A case is a list of arguments, or else a dict for `examples.py`.
"""

import __future__

import ast
import contextlib
import json
import os
import random
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from ...languages.syntax import first_line_of
from ..values import safe_text
from .compiling import remember_source
from .endings import ending_of
from .examples import GIVEN, SEED, Examples
from .printed import OutputCollector

DEEPEST = 6
_WITH_CODE = (ast.FunctionDef, ast.ClassDef)
_setting_of = lru_cache(maxsize=1)(json.loads)
_compiled = lru_cache(maxsize=1)(lambda call: compile(call, "<string>", "eval"))


class Cases:
    examples: Examples

    def __init__(self, job: dict[str, Any], names: dict[str, Any], most_entries: int = 0) -> None:
        """Make it before the program runs, since it lends the program its given code.

        With `most_entries`, a larger result raises MemoryError.
        """
        self._most_entries = most_entries
        self._filename, self._function, self._names = job["path"], job["call"], names
        self.printed = OutputCollector(self._filename)
        self._folder = job["folder"]
        if job["setting"]:
            # The given code finds its data in the folder.
            with contextlib.chdir(self._folder) if self._folder else contextlib.nullcontext():
                self._set_up(_setting_of(job["setting"]), names)

    def result_of(self, case: Any) -> Any:
        if isinstance(case, list):
            return self._call(case)
        if "module" in case:  # a teacher's, which the cases after it are about
            return self._load(case["module"], case["given_lines"], case["setting"])
        return self.examples.result_of(case)

    @staticmethod
    def has_failed(result: Any) -> bool:
        """Return whether a case raised, in a call or in the last statement of an example."""
        last = result[-1] if isinstance(result, list) and result else result
        return isinstance(last, tuple) and last[-1] is not None

    def _weighed(self, value: Any) -> Any:
        """Return a value, or raise MemoryError if it has too many entries to be written out."""
        waiting = [value] * bool(self._most_entries)
        for one in waiting:
            if type(one) in (list, tuple):
                waiting += one
                if len(waiting) > self._most_entries:
                    raise MemoryError
        return value

    def _call(self, arguments: list[Any]) -> tuple[Any, Any, bool, Any]:
        """Return the value, the arguments afterwards, whether it printed, and how it failed."""
        value = ending = None
        try:
            value = _as_data(
                self._weighed(eval(_compiled(self._function), self._names)(*arguments)), DEEPEST
            )
        except MemoryError:
            raise
        except (Exception, SystemExit) as error:
            ending = tuple(ending_of(error, self._filename))
        return (
            value,
            _as_data(self._weighed(arguments), DEEPEST),
            bool(self.printed.take()[0]),
            ending,
        )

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


def _as_data(value: Any, depth: int) -> Any:
    """Return a value as plain data, in which tuples, sets and generators have become lists."""
    if type(value) is int:
        return value
    if type(value).__module__ == "numpy" and hasattr(value, "tolist"):
        value = value.tolist()
    if value is None or type(value) in (bool, int, float):
        return value
    if isinstance(value, str):
        return safe_text(value)
    if isinstance(value, Iterable) and not isinstance(value, dict | bytes) and depth:
        return [_as_data(entry, depth - 1) for entry in value]
    return f"<{type(value).__name__}>"
