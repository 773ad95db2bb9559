"""Makes the answer key of a problem file, by running its solution on each case."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import msgspec

from ...errors import BadRequest
from ...problems.files.record import ProblemFile, on_their_lines
from ...tracing.executor import Executor
from ...tracing.runner import Job
from ...tracing.snapshots import Snapshot

SECONDS = 5.0  # for all the cases of one file
MOST_KEPT = 64


class Observed(NamedTuple):
    """Records what one statement did. child/examples.py writes it."""

    value: Snapshot
    text: str = ""
    printed: str = ""
    outside: str = ""  # the part of `printed` that the example printed, and not the program
    raised: str = ""
    ending: Any = None


class Made(NamedTuple):
    """Records a case from the teacher's `cases`, and what the solution did with it."""

    text: str  # the arguments as text
    arguments: Snapshot
    call: Observed
    after: Observed  # the arguments, as the call left them


@dataclass(frozen=True)
class AnswerKey:
    examples: list[list[Observed]]
    made: list[Made]


_keys: dict[bytes, AnswerKey] = {}


def setting_of(
    file: ProblemFile, functions: dict[str, str], copied: Sequence[str] = ()
) -> dict[str, Any]:
    parts = {"given": file.given, "maker": file.maker, "judge": file.judge}
    code = {name: on_their_lines(one) for name, one in parts.items()}
    return code | {"functions": functions, "copied": [*copied]}


def loading(file: ProblemFile) -> dict[str, Any]:
    """Return the case that makes a file's solution the program of the cases after it."""
    names = {one.name: one.name for one in file.functions}
    return {"solution": on_their_lines(file.solution), "setting": setting_of(file, names)}


def key_cases(file: ProblemFile) -> list[dict[str, Any]]:
    examples = [{"group": one.owner, "statements": one.sources} for one in file.examples]
    made = [{"every_made": True, "group": file.functions[-1].name}] * bool(file.maker)
    return [loading(file), *examples, *made]


def solution_job(cases: Sequence[dict[str, Any]], seconds: float = SECONDS) -> Job:
    return Job("solution.py", "", seconds, call="None", cases=tuple(map(json.dumps, cases)))


def key_from(file: ProblemFile, results: Sequence[Any]) -> AnswerKey:
    """Return the key, from the results of `key_cases`."""
    count = len(file.examples)
    examples = [[Observed(*one) for one in example] for example in results[1 : 1 + count]]
    made = results[1 + count] if file.maker else ()
    return AnswerKey(
        examples,
        [Made(text, given, Observed(*call), Observed(*after)) for text, given, call, after in made],
    )


def key_of(file: ProblemFile, executor: Executor) -> AnswerKey:
    """Return the answer key.

    It is made beside the submission, since `random` varies between Pythons.
    """
    if not (key := _keys.get(msgspec.json.encode(file))):
        cases = key_cases(file)
        trace = executor.run(solution_job(cases, 4 * SECONDS))
        if len(trace.results) < len(cases):
            cause = trace.ending.detail or trace.ending.cause
            raise BadRequest(f"the teacher's solution of {file.name} does not run here: {cause}")
        key = key_from(file, trace.results)
        remember(file, key)
    return key


def remember(file: ProblemFile, key: AnswerKey) -> None:
    if len(_keys) >= MOST_KEPT:
        _keys.clear()
    _keys[msgspec.json.encode(file)] = key
