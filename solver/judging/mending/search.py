"""Tries edits from the likeliest on, and keeps the first with which the whole check passes."""

import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from ...languages.edit import Edit, Splice, Text
from ...tracing.runner import Job
from ...tracing.script import Script, parse
from ...tracing.trace import Trace
from .expressions import expression_edits
from .guard import may_edit
from .statements import statement_edits

SECONDS = 4.0
BATCHES = (150, 450)  # the first, and each later one
MOST_LINES = 400
MOST_CONFIRMED = 6


class Screen(NamedTuple):
    """A quick run that most edits fail."""

    job: Job
    passes: Callable[[Any], bool]  # takes what the trial gave
    splices: tuple[Splice, ...] = ()  # that every trial needs


@dataclass(frozen=True)
class Fix:
    edit: Edit
    script: Script


def find_fix(
    script: Script,
    screens: Sequence[Screen],
    is_correct: Callable[[Script], bool],
    run: Callable[[Job], Trace],
    suspect: int = 0,
) -> Fix | None:
    """`suspect` is a line near which the mistake is thought to be."""
    if not may_edit(script) or script.text.count("\n") > MOST_LINES:
        return None
    deadline = time.monotonic() + SECONDS
    edits, size, confirmed = _edits(script, suspect), BATCHES[0], 0
    while edits and time.monotonic() < deadline:
        left, edits, size = edits[:size], edits[size:], BATCHES[1]
        for screen in screens:
            left = list(_passing(left, screen, run, deadline))
        for edit in left[: MOST_CONFIRMED - confirmed]:
            confirmed += 1
            mended = parse(script.path, edit.applied_to(script.text))
            if time.monotonic() < deadline + 0.5 and is_correct(mended):
                return Fix(edit, mended)
    return None


def _edits(script: Script, suspect: int) -> list[Edit]:
    text = Text(script)
    every = [*script.language.adapt_edits(text, [*statement_edits(text), *expression_edits(text)])]
    every.sort(key=lambda edit: (edit.cost, abs(edit.line - suspect)))
    first = {edit.splices: edit for edit in reversed(every)}
    return [edit for edit in every if first[edit.splices] is edit]


def _passing(
    edits: list[Edit], screen: Screen, run: Callable[[Job], Trace], deadline: float
) -> Iterator[Edit]:
    known: dict[str, bool] = {}
    while edits and (seconds := deadline - time.monotonic()) > 0:
        trials = tuple((*edit.splices, *screen.splices) for edit in edits)
        results = run(replace(screen.job, seconds=min(seconds, SECONDS / 2), trials=trials)).results
        for edit, (result, _) in zip(edits, results, strict=False):
            if (key := repr(result)) not in known:
                known[key] = result is not None and screen.passes(result)
            if known[key]:
                yield edit
        edits = edits[len(results) + 1 :]  # past the one that it was ended in
