"""Judges the function of a problem by what it returns, on cases from the smallest up."""

import ast
import json
import re
from collections.abc import Callable
from dataclasses import replace
from random import Random
from typing import Any, NamedTuple

from ..phrases import Phrase, say
from ..problems.problem import Arguments, Flaw, Outcome, Problem
from ..tracing.runner import Job
from ..tracing.script import Script
from ..tracing.spelling import Spelling, clipped
from ..tracing.syntax import maker_of
from ..tracing.trace import Trace
from ..words import ending_phrases
from .verdict import Verdict, ended

SEED = 1
BRISK_SECONDS = 1.0
LONGEST_SHOWN = 160  # characters of a value in a message


class Function(NamedTuple):
    name: str  # an expression that gives it
    line: int


def camel_case(name: str) -> str:
    return re.sub(r"_(\w)", lambda found: found[1].upper(), name)


def find_function(tree: ast.Module, problem: Problem) -> Function | None:
    """By its name or that in camelCase, at the top or in a `class Solution`."""
    names = (problem.function, camel_case(problem.function))
    found = None
    for node in tree.body:
        match node:
            case ast.FunctionDef(name=name) | ast.Assign(targets=[ast.Name(id=name)]) if (
                name in names
            ):
                found = Function(name, node.lineno)
            case ast.ClassDef(name="Solution") if not found:
                methods = (
                    one
                    for one in node.body
                    if isinstance(one, ast.FunctionDef) and one.name in names
                )
                found = next(
                    (Function(f"{maker_of(node)}().{one.name}", one.lineno) for one in methods),
                    None,
                )
    return found


def seeded_cases(problem: Problem) -> list[Arguments]:
    return list(problem.cases(Random(SEED)))


def check_cases(
    script: Script,
    problem: Problem,
    seconds: float,
    run: Callable[[Job], Trace],
    also: Arguments | None = None,
) -> Verdict:
    """`also` is a case to try after the problem's own."""
    if script.problem:
        return ended(script.problem, ending_phrases(script.problem, seconds))
    function = find_function(script.tree, problem)
    if not function:
        name = camel_case(problem.function) if script.is_javascript else problem.function
        wanted = f"{name}({problem.parameters})"
        return Verdict("unknown", [say("case.undefined", call=wanted)], reason="undefined")
    problem = replace(problem, function=function.name.rpartition(".")[2])  # as messages name it

    def run_on(cases: list[Arguments], seconds: float = seconds) -> Trace:
        return run(
            Job(
                script.path,
                script.text,
                seconds,
                call=function.name,
                cases=tuple(map(json.dumps, cases)),
            )
        )

    cases = [*seeded_cases(problem), *filter(None, [also])]
    twice = [case for case in cases for _ in range(2)]
    # One that is wrong on a small case is often endless on a large one, which need not be awaited.
    trace = run_on(twice, min(seconds, BRISK_SECONDS))
    failure = _first_failure(problem, twice, trace, seconds)
    if failure and failure[1].verdict == "timeout" and seconds > BRISK_SECONDS:
        trace = run_on(twice)
        failure = _first_failure(problem, twice, trace, seconds)
    if not failure:
        phrases = [say("case.correct", count=len(cases), name=function.name)]
        return Verdict("correct", phrases, passed=len(cases), tried=len(cases))
    at, verdict = failure
    pairs = zip(cases, trace.results[::2], trace.results[1::2], strict=False)
    passed = sum(
        not any(problem.flaw(case, Outcome(*one)) for one in both) for case, *both in pairs
    )
    verdict, alone = replace(verdict, passed=passed, tried=len(cases)), [twice[at]]
    if (
        at
        and verdict.verdict != "timeout"
        and not _first_failure(problem, alone, run_on(alone), seconds)
    ):
        phrases = [*verdict.phrases, say("case.leftover", before=problem.call(twice[at - 1]))]
        reason = "state-left" if verdict.verdict == "wrong" else verdict.reason
        return replace(verdict, phrases=phrases, reason=reason, cases=(twice[at - 1], twice[at]))
    return verdict


def _first_failure(
    problem: Problem, cases: list[Arguments], trace: Trace, seconds: float
) -> tuple[int, Verdict] | None:
    for at, (case, result) in enumerate(zip(cases, trace.results, strict=False)):
        outcome = Outcome(*result)
        # A second call that gives the same needs no second look.
        if (at and (case, result) == (cases[at - 1], trace.results[at - 1])) or not (
            flaw := problem.flaw(case, outcome)
        ):
            continue
        return at, _wrong(problem, case, outcome, flaw, trace.spelling)
    at = len(trace.results)
    if at == len(cases):
        return None
    phrases = ending_phrases(trace.ending, seconds, trace.spelling, traced=False)
    verdict = ended(trace.ending, phrases)
    if not trace.began:
        return at, verdict
    phrases = [say("case.during", call=problem.call(cases[at])), *phrases]
    return at, replace(
        verdict, phrases=phrases, cases=(cases[at],), details={"input": problem.write(cases[at])}
    )


def _wrong(
    problem: Problem, case: Arguments, outcome: Outcome, flaw: Flaw, spelling: Spelling
) -> Verdict:
    def shown(value: Any) -> str:
        return clipped(spelling.brief(value), LONGEST_SHOWN)

    answer = problem.answer(*case)
    expected, got = shown(answer), shown(outcome.value)
    key = "case.gives" if problem.judge is None or answer is None else "case.gives-one"
    phrases: list[Phrase] = [say(key, call=problem.call(case), got=got, expected=expected)]
    if outcome.value is True and outcome.arguments != [*case]:
        phrases.append(say("case.left", grid=shown(outcome.arguments[0])))
    if flaw.kind != "differs":
        phrases.append(say(f"case.{flaw.kind}", entry=shown(flaw.entry)))
    details = {"input": problem.write(case), "expected": expected, "got": got}
    return Verdict("wrong", phrases, reason=flaw.kind, cases=(case,), details=details)
