"""Makes up inputs that are like a problem's own, for an exam question."""

import ast
import contextlib
from collections.abc import Iterator
from random import Random
from typing import Any

from ..problems.inputs import literal_arguments
from ..problems.problem import Problem

MOST_MADE = 60


def inputs_like(problem: Problem, chance: Random) -> Iterator[str]:
    """Yield varied inputs, as they would be typed, and at last the problem's own."""
    own = [problem.texts["input"], *problem.texts.get("examples", ())]
    models: list[Any] = []
    if problem.file.input:
        examples = (literal_arguments(example.sources) for example in problem.file.examples)
        models = [problem.usual_input.arguments, *examples]
    else:
        for text in own:
            with contextlib.suppress(ValueError, SyntaxError, TypeError):
                models.append(ast.literal_eval(f"({text},)"))
    for turn in range(MOST_MADE if models else 0):
        varied = _varied_arguments(chance.choice(models) if turn % 2 else models[0], chance)
        yield problem.inputs.of_arguments(varied).text
    yield from chance.sample(own, len(own))


def _varied_arguments(arguments: tuple[Any, ...], chance: Random) -> tuple[Any, ...]:
    """Return varied arguments.

    A number beside a list may be an index, so it and the length stay.
    """
    has_list = any(isinstance(argument, list | tuple) for argument in arguments)
    may_resize = len(arguments) == 1
    return tuple(
        argument
        if (has_list and isinstance(argument, int))
        or (isinstance(argument, str) and len(argument) == 1)
        else _varied(argument, chance, may_resize)
        for argument in arguments
    )


def _varied(value: Any, chance: Random, may_resize: bool) -> Any:
    if type(value) is int:
        digits = len(str(value))
        return (
            chance.randrange(10 ** (digits - 1), 10**digits)
            if value > 20
            else max(min(value, 1), value + chance.randint(-2, 2))
        )
    if isinstance(value, str) and value:
        letters = chance.choices(value, k=max(1, len(value) + may_resize * chance.randint(-1, 1)))
        half = (
            letters[: len(letters) // 2] if value == value[::-1] and chance.random() < 0.7 else []
        )
        return "".join(letters[: len(letters) - len(half)] + half[::-1])
    if not isinstance(value, list | tuple) or not value:
        return value
    if not all(type(entry) is int for entry in value):
        parts = [_varied(entry, chance, False) for entry in value]
        return type(value)(parts)
    if len({*value}) < len(value):  # a row of a grid, whose numbers have meanings
        entries, at = [*value], chance.randrange(len(value))
        entries[at - 1], entries[at] = entries[at], entries[at - 1]
        return type(value)(entries)
    size = max(1, len(value) + may_resize * chance.randint(-1, 1))
    entries = chance.sample(range(1, max(min(max(value), 99) + 3, size + 2)), size)
    return type(value)(sorted(entries) if [*value] == sorted(value) else entries)
