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
        source = AlgorithmSource(ALGORITHMS[request.algorithm], request.n)
        asked = wait_for(lambda: quiz.find(source, request.start, request.kind))
        self.view = view({"algorithm": request.algorithm, "n": request.n, "step": request.start})
        self.public = asked.public
        self.verdict = asked.verdict
        self._form, self._n = asked.question.form, request.n
        allowed: dict[str, list[Any]] = {
            "choice": asked.question.choices,
            "line": [*range(1, source.algorithm.listing.text(request.n).count("\n") + 1)],
            "frame": [NOBODY, *range(request.n + 1)],
        }
        self._allowed = allowed.get(self._form, [])

    def options(self, answer: Any) -> frozenset[str]:
        """A square counts as `row,col`, and any other answer as itself."""
        form, n = self._form, self._n
        if type(answer) in (int, str) and answer in self._allowed:
            return frozenset([str(answer)])
        most = {"square": 1, "squares": n * n}.get(form, 0)
        squares = answer if isinstance(answer, list) else []
        if 0 < len(squares) <= most and all(_is_square(square, n) for square in squares):
            return frozenset(f"{row},{col}" for row, col in squares)
        raise BadRequest(f"that is no answer to a question of the form {form!r}")


def _is_square(square: Any, n: int) -> bool:
    pair = isinstance(square, list) and len(square) == 2
    return pair and all(type(index) is int and 0 <= index < n for index in square)
