"""Sets up the search for a fix of a free-form queens program."""

import ast
from dataclasses import replace
from functools import partial
from typing import Any

from ...ending import Ending
from ...languages.edit import Text
from ...pictures.board.history import BoardHistory
from ...pictures.board.sized_trace import Launch, sized
from ...tracing.records import Printed
from ...tracing.script import Script
from ...tracing.trace import read
from ..repair.search import QuickCheck
from .launch import job_at
from .output import report
from .output.results import Results, Right


def quick_checks(script: Script, launch: Launch, sizes: list[int], aim: str) -> list[QuickCheck]:
    """Return the quick runs that sort out edits, one for each size."""

    def passes(n: int, printed: Any) -> bool:
        lines = printed.splitlines(keepends=True)
        trace = read([])
        # Where each line was printed is not known, so none is taken for a step on the way.
        trace.printed = [Printed(1, line, (at, 1), 1) for at, line in enumerate(lines)]
        trace.ending = Ending("done")
        run = sized(trace, script, launch, n)
        result = Results(report.read(run, n), BoardHistory(run, None), n).judge()
        return isinstance(result, Right) and aim in result.aims

    def check_at(n: int) -> QuickCheck:
        job = job_at(script, launch, n, 0)
        size = []
        if job.replace:
            line, column = job.replace
            start = sum(len(earlier) + 1 for earlier in script.text.split("\n")[: line - 1])
            start += len(script.text.split("\n")[line - 1].encode()[:column].decode())
            size = [(start, start + len(str(launch.own_n)), str(n))]
        job = replace(job, replace=None, most_steps=30 * 5**n, twice=launch.how == "call")
        return QuickCheck(job, partial(passes, n), tuple(size))

    return [*map(check_at, sizes)]


def stops_at_first(script: Script) -> bool:
    """Return whether the base case returns True or the board, and not a count or a list."""
    text = Text(script)
    values = [
        node.value
        for search in text.functions
        if search.name in text.recursive
        for test in search.body
        if isinstance(test, ast.If) and not text.recurses(test)
        for node in test.body
        if isinstance(node, ast.Return) and node.value
    ]
    return any(isinstance(value, ast.Name) or ast.unparse(value) == "True" for value in values)
