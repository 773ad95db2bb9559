"""Defines the queens' input, their cases, and their right answers."""

from ...pictures.board.drawing import draw_case
from ...position import paths_at
from .. import inputs
from ..problem import Problem, in_any_order

PROBLEM = Problem(
    "queens",
    "n",
    read=lambda text: (inputs.number(text, 1, 8),),
    write=lambda arguments: str(arguments[0]),
    cases=lambda chance: [(n,) for n in range(1, 8)],
    answer=lambda n: [list(columns) for columns in paths_at(n, n)],
    judge=in_any_order(tuple),
    board=draw_case,
)
