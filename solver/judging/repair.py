"""Sets up the search for a fix of a problem's function, with its solutions and its cases."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

from ..languages.edit import Text
from ..problems.case import Case
from ..problems.problem import Problem
from ..tracing.executor import Executor
from ..tracing.script import Script, parse
from .mending.search import NEARLY, Screen
from .submission import Submission
from .suites.suite import Row, Suite

MOST_CHOOSING, MOST_CHECKING = 6, 40  # cases
MEASURED_STEPS, SMALL_STEPS, LARGE_STEPS = 20_000, 1500, 300_000  # for one case
AGREEMENT = 0.85  # of the variations will do at last, as one may break a rule that no example shows


def solutions_of(problem: Problem, script: Script) -> list[Text]:
    """Return the problem's solutions in a program's language."""
    language = script.language
    codes = [(problem.exercise or {}).get(language.name, {}).get("solution")]
    if not language.runs_in_host:
        variants = problem.texts["variant"].values() if not problem.file else ()
        codes += [one["code"] for one in variants if "function" not in one]
    scripts = [
        _parsed(f"solution{language.suffixes[0]}", one)
        for one in dict.fromkeys(filter(None, codes))
    ]
    return [Text(one) for one in scripts if not one.problem]


_parsed = lru_cache(maxsize=8)(parse)


def screens_for(
    suite: Suite, submission: Submission, failing: Sequence[Case], executor: Executor
) -> list[Screen]:
    """Return a screen of a few small cases, and one of more that a fix was not chosen by."""
    alone = [one for one in suite.cases[:MOST_CHECKING] if suite.with_set_up(one) == (one,)]
    job = suite.job(submission, alone, 5)
    job = replace(job, trials=((),), most_steps=MEASURED_STEPS)
    (results, (steps, _)), *_ = executor.run(job).results or [(None, ([], []))]
    rows = suite.rows(alone, results or [], quick=True)
    each = len(job.cases) // max(1, len(alone))
    costs = {row.case: steps[each * at] for at, row in enumerate(rows) if "fails" not in row.got}
    small = [
        one
        for at, one in enumerate(alone)
        if costs.get(one, SMALL_STEPS * (at > 9) + 1) <= SMALL_STEPS
    ]
    wrong = [row.case for row in rows if row.failure and row.case in small]
    is_small = failing[-1] in small or len(failing) > 1
    picked = {*wrong[:3], *wrong[-1:], *small[:3]}
    picked |= {*[one for one in small if one not in picked][::-1][: MOST_CHOOSING - len(picked)]}
    choosing = [*(one for one in small[:-1] if one in picked and one not in failing), *failing]
    most = max(SMALL_STEPS // 2, 6 * max((costs.get(one, 0) for one in choosing), default=0))
    variations = suite.variations()
    checking = suite.cases[:MOST_CHECKING]
    return [
        _screen(
            suite, submission, choosing if is_small else failing, most if is_small else LARGE_STEPS
        ),
        _screen(
            suite,
            submission,
            small if len(small) > len(choosing) + 2 else checking,
            MEASURED_STEPS,
            variations,
        ),
    ]


def _screen(
    suite: Suite,
    submission: Submission,
    cases: Sequence[Case],
    steps: int,
    variations: Sequence[Case] = (),
) -> Screen:
    every = [*cases, *variations]

    def score(results: Sequence[Any]) -> float:
        merits = [*map(_merit, suite.rows(every, results, quick=True))]
        if merits.count(1) == len(every):
            return 1
        agreed = merits[len(cases) :].count(1) >= AGREEMENT * len(variations)
        is_near = agreed and merits[: len(cases)].count(1) == len(cases)
        return NEARLY if is_near else min(0.9, sum(merits) / len(every))

    return Screen(replace(suite.job(submission, every, 0), most_steps=steps), score)


def _merit(row: Row) -> float:
    """A wrong answer is nearer than a crash, and one of the right type is nearer still."""
    if not row.failure:
        return 1
    return (
        0 if row.failure.verdict != "wrong" else 0.3 if type(row.value) is type(row.right) else 0.15
    )
