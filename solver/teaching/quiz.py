"""Picks questions and judges answers. A question is sent without its answer."""

import random
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from ..errors import BadRequest
from ..replies import Answer, MarkedAnswer, OpenQuestion
from ..stepping import moves
from ..stepping.source import AlgorithmSource, Source
from . import call_questions, questions
from .question import Question

STEPS_PER_ROW = 45  # a round is drawn from this many steps for each row of the board
PROGRAM_STEPS = 500
ALL_KINDS = [*questions.KINDS, *call_questions.KINDS]


@dataclass(frozen=True)
class Asked:
    kind: str
    step: int
    question: Question

    @property
    def reveal(self) -> int:
        return self.step + self.question.ahead

    def public(self) -> OpenQuestion:
        asked = self.question
        return {
            "kind": self.kind,
            "step": self.step,
            "form": asked.form,
            "values": asked.values,
            "choices": asked.choices,
        }

    def verdict(self, answer: Answer | None) -> MarkedAnswer:
        question = self.question
        correct = answer is not None and question.accepts(answer)
        return {
            "correct": correct,
            "myth": None if correct or answer is None else question.myth(answer),
            "right": question.right,
            "reveal": self.reveal,
            "values": question.values | question.because,
        }


def _asked(source: Source, start: int, count: int) -> list[Asked]:
    if isinstance(source, AlgorithmSource):
        return _of_moments(questions.moments(source.at(start), count), questions.KINDS)
    return _of_moments(call_questions.moments(source, start, count), call_questions.KINDS)


def _of_moments(
    moments: Iterable[Any], kinds: Mapping[str, Callable[[Any], Question | None]]
) -> list[Asked]:
    return [
        Asked(name, moment.event["step"], question)
        for moment in moments
        for name, kind in kinds.items()
        if (question := kind(moment))
    ]


def _span(source: Source) -> int:
    return STEPS_PER_ROW * source.n if isinstance(source, AlgorithmSource) else PROGRAM_STEPS


def round_of(source: Source, start: int, seed: int) -> list[Asked]:
    """Return one question of each kind that occurs. None begins before the last one is revealed."""
    pool = _asked(source, start, _span(source))
    if isinstance(source, AlgorithmSource) and (
        solution := next(moves.solutions(source.at(start)), None)
    ):
        pool += _asked(source, solution["step"], 1)
    random.Random(seed).shuffle(pool)
    pool.sort(
        key=lambda one: (
            not one.question.telling,
            one.question.form == "value" and one.question.ahead > 25,
        )
    )
    by_kind = [[one for one in pool if one.kind == kind] for kind in ALL_KINDS]
    picked: list[Asked] = []
    for candidates in sorted(by_kind, key=lambda all: sum(one.question.telling for one in all)):
        clear = (
            one
            for one in candidates
            if all(one.reveal < other.step or other.reveal < one.step for other in picked)
        )
        if found := next(clear, None):
            picked.append(found)
    return sorted(picked, key=lambda one: one.step)


def nearest(source: Source, start: int) -> list[Asked]:
    """Return the questions of step `start`, or of the next step that has any."""
    pool = _asked(source, start, _span(source))
    return [one for one in pool if one.step == pool[0].step]


def find(source: Source, step: int, kind: str) -> Asked:
    here = {one.kind: one for one in _asked(source, step, 1) if one.step == step}
    if kind not in here:
        has = f"it has {', '.join(here)}" if here else "it has none"
        raise BadRequest(f"step {step} has no question of the kind {kind[:40]!r}; {has}")
    return here[kind]
