"""Defines the permutations' input, their cases, and their right answers."""

from collections.abc import Iterator
from itertools import permutations
from random import Random

from ...aliases import Arguments
from ...pictures.puzzles.items import find_items
from .. import inputs
from ..problem import Problem, in_any_order


def _cases(chance: Random) -> Iterator[Arguments]:
    yield from (([],), ([1],), ([0],), ([1, 2],), ([0, 5],), ([1, 2, 3],))
    for size in range(3, 7):
        yield (chance.sample(range(-9, 20), size),)


PROBLEM = Problem(
    "permutations",
    "items",
    read=lambda text: (inputs.items(text, 6),),
    write=lambda arguments: inputs.write_items(arguments[0]),
    cases=_cases,
    answer=lambda items: [list(order) for order in permutations(items)],
    judge=in_any_order(tuple),
    scene=find_items,
)
