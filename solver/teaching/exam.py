"""Makes an exam question from any problem: what a run prints, and its tree of calls to fill in."""

import ast
import contextlib
import re
from collections.abc import Callable, Iterator
from itertools import islice
from random import Random
from typing import Any

from .. import messages as m
from ..errors import BadRequest
from ..phrases import say
from ..problems.inputs import literal_arguments
from ..problems.problem import Problem
from ..replies import Exam, ExamCall
from ..stepping.source import Source
from .run_calls import CallNode, arguments_of, calls_of, can_be_typed

FEWEST_CALLS, MOST_CALLS = 4, 17
MOST_TRIES = 8  # inputs, each of which takes a run
LONGEST_OUTPUT = 90  # characters
MOST_MADE = 60


def exam_of(problem: Problem, request: m.Exam, run: Callable[[m.OfSource], Source]) -> Exam:
    """Return the question for a seed, or for the request's own input. A real run gives the key."""
    variant, _ = problem.variant(request.variant)
    if request.input is not None:
        own = m.OfSource(problem=problem.name, input=request.input, variant=variant)
        source = run(own)
        return _question(source, calls_of(source))
    tried: list[tuple[float, Source, list[CallNode]]] = []
    for text in islice(_inputs(problem, Random(request.seed)), MOST_TRIES):
        try:
            source = run(m.OfSource(problem=problem.name, input=text, variant=variant))
        except BadRequest as error:
            if not error.phrases:  # an error without phrases is not about the input
                raise
            continue
        roots = calls_of(source)
        count = sum(1 for root in roots for _ in root.walk())
        # A puzzle with no solution is a fair question, but a dull one to get often.
        is_dull = (
            (answer := source.describe()["run"]["answer"]) and answer["none"] and request.seed % 4
        )
        if FEWEST_CALLS <= count <= MOST_CALLS and not is_dull:
            return _question(source, roots)
        tried.append((abs(count - MOST_CALLS / 2) if count else float("inf"), source, roots))
    if not tried:
        usual = run(m.OfSource(problem=problem.name, variant=variant))
        return _question(usual, calls_of(usual))
    return _question(*min(tried, key=lambda pair: pair[0])[1:])


def _inputs(problem: Problem, chance: Random) -> Iterator[str]:
    """Yield each distinct input that the problem takes and the server may run."""
    seen = set()
    for text in inputs_like(problem, chance):
        try:
            given = problem.read(text)
        except BadRequest:
            continue
        if (text := given.text) not in seen and problem.is_trusted(given, problem.variant(None)[1]):
            seen.add(text)
            yield text


def _question(source: Source, roots: list[CallNode]) -> Exam:
    about, last = source.describe(), source.overview()["steps"]
    output = source.steps(last, 0, True)["state"].get("output", "").strip()
    has_output = 0 < len(output) <= LONGEST_OUTPUT and not {*"{<="} & {*output}
    if not roots and not has_output:
        phrase = say("exercise.no-exam")
        raise BadRequest(phrase.plain("en"), [phrase])
    run = about["problem"]
    assert run
    shown = sorted(call.step for root in roots for call in root.walk())
    cut = shown[MOST_CALLS] if len(shown) > MOST_CALLS else last + 1

    def node(call: CallNode, is_given: bool) -> ExamCall:
        square = call.square if about["n"] else ""
        # Of an object, its first field is asked for.
        found = re.fullmatch(r"(\w+\()([^,()…]+)(, …\).*)", call.arguments)
        before, asked, after = found.groups() if found else ("", call.arguments, "")
        asks_arguments = not is_given and not square and can_be_typed(_literals(asked))
        return {
            "step": call.step,
            "end": call.end,
            "name": call.name,
            "arguments": asked,
            "values": arguments_of(source, call) if asks_arguments and not found else asked,
            "around": (before, after),
            "asksArguments": asks_arguments,
            "square": square,
            "value": call.value if can_be_typed(call.value) else None,
            "children": [node(child, False) for child in call.children if child.step < cut],
        }

    return {
        "which": {"problem": run["name"], "input": run["input"], "variant": run["variant"]},
        "code": about["code"],
        "output": output if has_output else None,
        "last": last,
        "calls": [node(root, True) for root in roots if root.step < cut],
        "isCut": cut <= last,
    }


def _literals(arguments: str) -> str:
    """Return the arguments as a list, without the names that stand for a caller's own lists."""
    own = [
        argument
        for argument in arguments.split(", ")
        if not argument.isidentifier() or argument in ("True", "False", "None")
    ]
    return f"[{', '.join(own)}]" if own else ""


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
