"""Defines factorial's input, its cases, and its right answers."""

import math

from .. import inputs
from ..problem import Problem

PROBLEM = Problem(
    "factorial",
    "n",
    read=lambda text: (inputs.number(text, 0, 20),),
    write=lambda arguments: str(arguments[0]),
    cases=lambda chance: [(n,) for n in (*range(8), *sorted(chance.sample(range(8, 21), 3)), 30)],
    answer=math.factorial,
)
