"""Makes an exam question from any problem: what a run prints, and its tree of calls to fill in."""

import re
from collections.abc import Callable, Iterator
from itertools import islice
from random import Random

from .. import messages as m
from ..errors import BadRequest
from ..phrases import say
from ..problems.problem import Problem
from ..replies import Exam, ExamCall
from ..stepping.source import Source
from .exam_inputs import inputs_like
from .run_calls import CallNode, arguments_of, calls_of, can_be_typed

FEWEST_CALLS, MOST_CALLS = 4, 17
MOST_TRIES = 8  # inputs, each of which takes a run
LONGEST_OUTPUT = 90  # characters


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
