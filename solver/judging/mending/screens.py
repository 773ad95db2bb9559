"""The quick runs that sort out edits: on the input that fails, and then on larger ones."""

import json
from dataclasses import replace
from functools import partial
from typing import Any

from ...problems.problem import Arguments, Outcome, Problem
from ...problems.queens.history import BoardHistory
from ...problems.queens.launch import Launch
from ...problems.queens.output import report
from ...problems.queens.output.results import Results, Right
from ...problems.queens.sized_trace import SizedTrace, job_at
from ...tracing.records import Ending, Printed
from ...tracing.runner import Job
from ...tracing.script import Script
from ...tracing.trace import read
from .search import Screen

STEPS_FOR_A_CASE, STEPS_FOR_SOME = 15_000, 150_000
SOME = 10  # cases


def of_problem(
    script: Script,
    problem: Problem,
    function: str,
    failing: tuple[Arguments, ...],
    cases: list[Arguments],
) -> list[Screen]:
    def screen(some: list[Arguments], steps: int) -> Screen:
        def passes(results: Any) -> bool:
            return not any(
                problem.flaw(case, Outcome(*one)) for case, one in zip(some, results, strict=True)
            )

        job = Job(
            script.path,
            script.text,
            0,
            call=function,
            cases=tuple(map(json.dumps, some)),
            most_steps=steps,
        )
        return Screen(job, passes)

    late = failing[-1] not in cases[:SOME]
    some = cases[: min(SOME, len(cases) - 2)]
    return [
        screen([*failing], STEPS_FOR_SOME if late else STEPS_FOR_A_CASE),
        screen(some + some[-1:], STEPS_FOR_SOME),
    ]


def of_queens(script: Script, launch: Launch, sizes: list[int], aim: str) -> list[Screen]:
    def passes(n: int, printed: Any) -> bool:
        lines = printed.splitlines(keepends=True)
        trace = read([])
        # Where each line was printed is not known, so none is taken for a step on the way.
        trace.printed = [Printed(1, line, (at, 1), 1) for at, line in enumerate(lines)]
        trace.ending = Ending("done")
        sized = SizedTrace(**vars(trace), script=script, launch=launch, n=n, seconds=0)
        result = Results(report.read(sized, n), BoardHistory(sized, None), n).judge()
        return isinstance(result, Right) and aim in result.aims

    def screen(n: int) -> Screen:
        job = job_at(script, launch, n, 0)
        size = []
        if job.replace:
            line, column = job.replace
            start = sum(len(one) + 1 for one in script.text.split("\n")[: line - 1])
            start += len(script.text.split("\n")[line - 1].encode()[:column].decode())
            size = [(start, start + len(str(launch.own_n)), str(n))]
        job = replace(job, replace=None, most_steps=30 * 5**n, twice=launch.how == "call")
        return Screen(job, partial(passes, n), tuple(size))

    return [*map(screen, sizes)]
