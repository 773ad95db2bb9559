"""Defines the commands `trace`, `count` and `solve`."""

from collections.abc import Iterator
from itertools import islice

import click
import msgspec

from ..algorithms import ALGORITHMS
from ..counting.census import census
from ..position import canonical
from ..stepping.inspector import detailed_events
from ..stepping.search import Search
from .terminal import (
    NEGATIVE_ARGUMENTS,
    SIZE,
    algorithm_option,
    emit,
    language_option,
    when_counted,
)

_CHINESE_NUMBERS = "一 二 三 四 五 六 七 八 九 十 十一 十二 十三 十四 十五 十六".split()  # noqa: SIM905


@click.command(context_settings=NEGATIVE_ARGUMENTS)
@click.argument("n", type=SIZE)
@algorithm_option
@click.option("--from", "start", type=click.IntRange(0), default=0, help="Begin after this step.")
@click.option("--count", type=click.IntRange(0, 10**15), help="Print at most this many steps.")
@click.option("--detail", is_flag=True, help="Add lines, variables and reasons.")
def trace(n: int, algorithm: str, start: int, count: int | None, detail: bool) -> None:
    """Print the steps of the search, one JSON object a line."""
    search = when_counted(lambda: Search(ALGORITHMS[algorithm], n).seek(start))
    events = islice(detailed_events(search) if detail else search, count)
    emit(msgspec.json.encode(event).decode() + "\n" for event in events)


@click.command(context_settings=NEGATIVE_ARGUMENTS)
@click.argument("n", type=SIZE)
def count(n: int) -> None:
    """Print the number of solutions."""
    emit([f"{when_counted(census(n).total).solutions}\n"])


@click.command(context_settings=NEGATIVE_ARGUMENTS)
@click.argument("n", type=SIZE)
@algorithm_option
@language_option
@click.option(
    "--format",
    "form",
    type=click.Choice(["boards", "columns", "json"], case_sensitive=False),
    default="boards",
    show_default=True,
)
@click.option("--first", is_flag=True, help="Stop at the first solution.")
@click.option("--distinct", is_flag=True, help="Leave out rotations and reflections.")
def solve(n: int, algorithm: str, lang: str, form: str, first: bool, distinct: bool) -> None:
    """Print every solution, as the algorithm finds it."""
    events = Search(ALGORITHMS[algorithm], n)
    found: Iterator[list[int]] = (e["queens"] for e in events if e["type"] == "solution")
    if distinct:
        found = (queens for queens in found if canonical(tuple(queens)) == tuple(queens))
    found = islice(found, 1 if first else None)
    if form == "json":
        emit(_json(found), flush=True)
    elif form == "columns":
        emit((f"{queens}\n" for queens in found), flush=True)
    else:
        emit(_boards(found, n, lang, first, distinct), flush=True)


def _json(found: Iterator[list[int]]) -> Iterator[str]:
    yield "["
    for index, queens in enumerate(found):
        yield f"{',' if index else ''}\n  {queens}"
    yield "\n]\n"


def _boards(
    found: Iterator[list[int]], n: int, lang: str, first: bool, distinct: bool
) -> Iterator[str]:
    total = 0
    for queens in found:
        total += 1
        yield "".join("0 " * col + "1 " + "0 " * (n - 1 - col) + "\n" for col in queens) + "\n"
    if first and total:
        return  # one board is not the total
    if lang == "zh":
        kind = "本质不同的解法" if distinct else "解法"
        yield f"{_CHINESE_NUMBERS[n - 1]}皇后一共有：{total}种{kind}\n"
    else:
        kind = "distinct solution" if distinct else "solution"
        yield f"The {n}-queens puzzle has {total} {kind}{'' if total == 1 else 's'}\n"
