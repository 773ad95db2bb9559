"""Picks questions and judges answers. A question leaves without its answer."""

import random
from dataclasses import dataclass

from ..errors import BadRequest
from ..messages import Json
from ..stepping import moves
from ..stepping.source import AlgorithmSource
from .questions import KINDS, Answer, Question, moments

STEPS_PER_ROW = 45  # a round is drawn from this many steps for each row of the board


@dataclass(frozen=True)
class Asked:
    kind: str
    step: int
    question: Question

    @property
    def reveal(self) -> int:
        return self.step + self.question.ahead

    def public(self) -> Json:
        shown = {name: getattr(self.question, name) for name in ("form", "values", "choices")}
        return {"kind": self.kind, "step": self.step, **shown}

    def verdict(self, answer: Answer | None) -> Json:
        question = self.question
        return {
            "correct": answer is not None and question.accepts(answer),
            "right": question.right,
            "reveal": self.reveal,
            "values": question.values | question.because,
        }


def _asked(source: AlgorithmSource, start: int, count: int) -> list[Asked]:
    return [
        Asked(name, moment.event["step"], question)
        for moment in moments(source.at(start), count)
        for name, kind in KINDS.items()
        if (question := kind(moment))
    ]


def round_of(source: AlgorithmSource, start: int, seed: int) -> list[Asked]:
    """One question of each kind that occurs. None begins before the one before it is shown."""
    pool = _asked(source, start, STEPS_PER_ROW * source.n)
    if solution := next(moves.solutions(source.at(start)), None):
        pool += _asked(source, solution["step"], 1)
    random.Random(seed).shuffle(pool)
    pool.sort(key=lambda one: not one.question.telling)
    by_kind = [[one for one in pool if one.kind == kind] for kind in KINDS]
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


def nearest(source: AlgorithmSource, start: int) -> list[Asked]:
    """The questions of step `start`, or of the next step that has any."""
    pool = _asked(source, start, STEPS_PER_ROW * source.n)
    return [one for one in pool if one.step == pool[0].step]


def find(source: AlgorithmSource, step: int, kind: str) -> Asked:
    for one in _asked(source, step, 1):
        if (one.step, one.kind) == (step, kind):
            return one
    raise BadRequest(f"step {step} has no question of the kind {kind[:40]!r}")
