"""Defines subset sum's input, its cases, and its right answers."""

from collections.abc import Iterator
from random import Random

from ...aliases import Arguments
from ...pictures.puzzles.items import find_items
from .. import inputs
from ..problem import Problem, in_any_order
from ..subsets.rules import all_subsets


def _read(text: str) -> Arguments:
    items, mark, target = inputs.tidy(text).partition(";")
    if not mark:
        raise inputs.BadInput("target")
    return inputs.items(items, 12, least=1), inputs.number(target, 0, 9999)


def _cases(chance: Random) -> Iterator[Arguments]:
    yield from (([], 0), ([], 1), ([1], 0), ([1], 1), ([2], 1), ([1], 2))
    yield from (
        ([1, 2], 3),
        ([2, 1], 1),
        ([1, 2], 2),
        ([1, 2, 3], 3),
        ([5, 1, 2], 3),
        ([3, 1, 4, 2], 5),
    )
    for size in range(4, 10):
        items = chance.sample(range(1, 16), size)
        yield items, sum(chance.sample(items, size // 2))


PROBLEM = Problem(
    "subset_sum",
    "items, target",
    read=_read,
    write=lambda arguments: f"{inputs.write_items(arguments[0])};{arguments[1]}",
    cases=_cases,
    answer=lambda items, target: [some for some in all_subsets(items) if sum(some) == target],
    judge=in_any_order(sorted),
    scene=lambda arguments, outline: find_items(arguments, outline, target=arguments[1]),
)
