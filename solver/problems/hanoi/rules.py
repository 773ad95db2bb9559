"""Defines Hanoi's input, its cases, and its right answers."""

from collections.abc import Iterator
from random import Random
from typing import Any

from ...aliases import Arguments
from ...pictures.puzzles.pegs import find_pegs
from .. import inputs
from ..problem import Problem


def _moves(n: int, source: Any, target: Any, spare: Any) -> list[list[Any]]:
    """Return the one shortest list of moves. Move m goes between the pegs that its bits name."""
    pegs = (source, spare, target) if n % 2 else (source, target, spare)
    return [[pegs[(m & m - 1) % 3], pegs[((m | m - 1) + 1) % 3]] for m in range(1, 2**n)]


def _cases(chance: Random) -> Iterator[Arguments]:
    for n in range(8):
        yield n, "A", "C", "B"
        if n in (1, 4):  # the names of the pegs are arguments too
            yield n, *chance.sample(["left", "middle", "right"], 3)


PROBLEM = Problem(
    "hanoi",
    "n, source, target, spare",
    read=lambda text: (inputs.number(text, 0, 8), "A", "C", "B"),
    write=lambda arguments: str(arguments[0]),
    cases=_cases,
    answer=_moves,
    scene=find_pegs,
)
