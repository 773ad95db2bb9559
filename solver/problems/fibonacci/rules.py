"""Defines Fibonacci's input, its cases, and its right answers."""

from .. import inputs
from ..problem import Problem


def _fibonacci(n: int) -> int:
    this, following = 0, 1
    for _ in range(n):
        this, following = following, this + following
    return this


PROBLEM = Problem(
    "fib",
    "n",
    read=lambda text: (inputs.number(text, 0, 20),),
    write=lambda arguments: str(arguments[0]),
    cases=lambda chance: [(n,) for n in (*range(9), *sorted(chance.sample(range(9, 20), 3)), 20)],
    answer=_fibonacci,
)
