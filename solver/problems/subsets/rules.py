"""Defines the subsets' input, their cases, and their right answers."""

from collections.abc import Iterator
from itertools import combinations
from random import Random

from ...aliases import Arguments
from ...pictures.puzzles.items import find_items
from .. import inputs
from ..problem import Problem, in_any_order


def all_subsets(items: list[int]) -> list[list[int]]:
    return [list(some) for size in range(len(items) + 1) for some in combinations(items, size)]


def _cases(chance: Random) -> Iterator[Arguments]:
    yield from (([],), ([1],), ([0],), ([1, 2],), ([2, 1],), ([1, 2, 3],))
    for size in range(3, 9):
        yield (chance.sample(range(-9, 20), size),)


PROBLEM = Problem(
    "subsets",
    "items",
    read=lambda text: (inputs.items(text, 10),),
    write=lambda arguments: inputs.write_items(arguments[0]),
    cases=_cases,
    answer=all_subsets,
    judge=in_any_order(sorted),
    scene=find_items,
)
