"""The search as the subject of a class: what a teacher may show and ask."""

from typing import Any

from .. import messages as m
from ..algorithms import ALGORITHMS
from ..errors import BadRequest, wait_for
from ..messages import Json
from ..stepping.source import AlgorithmSource
from . import quiz
from .questions import NOBODY


class View(m.OfSource, frozen=True, kw_only=True):
    step: int = 0
    playing: bool = False

    def check(self) -> None:
        m.within("step", self.step, 0, 10**15)


def view(message: Json) -> Json:
    shown = m.convert(message, View)
    return {name: getattr(shown, name) for name in ("algorithm", "n", "step", "playing")}


class ClassQuestion:
    def __init__(self, message: Json) -> None:
        request = m.convert(message, m.Answer)
        self._source = source = AlgorithmSource(ALGORITHMS[request.algorithm], request.n)
        self._asked = wait_for(lambda: quiz.find(source, request.start, request.kind))
        self.view = view({"algorithm": request.algorithm, "n": request.n, "step": request.start})
        self.public = self._asked.public
        self.verdict = self._asked.verdict

    def options(self, answer: Any) -> frozenset[str]:
        """A square counts as `row,col`, and any other answer as itself."""
        question, n = self._asked.question, self._source.n
        allowed: dict[str, list[Any]] = {
            "choice": question.choices,
            "line": [*range(1, self._source.algorithm.listing.text(n).count("\n") + 1)],
            "frame": [NOBODY, *range(n + 1)],
        }
        if type(answer) in (int, str) and answer in allowed.get(question.form, []):
            return frozenset([str(answer)])
        most = {"square": 1, "squares": n * n}.get(question.form, 0)
        squares = answer if isinstance(answer, list) else []
        if 0 < len(squares) <= most and all(_is_square(square, n) for square in squares):
            return frozenset(f"{row},{col}" for row, col in squares)
        raise BadRequest(f"that is no answer to a question of the form {question.form!r}")


def _is_square(square: Any, n: int) -> bool:
    pair = isinstance(square, list) and len(square) == 2
    return pair and all(type(index) is int and 0 <= index < n for index in square)
