"""Makes a Problem of a problem file, with all that the pages say of it."""

from collections.abc import Sequence

from ..aliases import Json
from ..languages.javascript.language import JAVASCRIPT
from ..languages.python import PYTHON
from ..languages.syntax import reads_input
from ..phrases import say
from ..tracing.guard import may_edit
from ..tracing.script import parse
from .inputs import tidy
from .inputs_of_file import Inputs
from .problem import Problem
from .record import ProblemFile, as_listing, unseen_lines


def as_problem(file: ProblemFile) -> Problem:
    return _program(file) if file.program else _exercise(file)


def _program(file: ProblemFile) -> Problem:
    """Return a program to show. Its input is what it reads."""
    script = parse("problem.py", file.program)
    asks = say("exercise.lines").text if reads_input(script.tree) else None
    return Problem(
        "",
        "",
        read=lambda text: (tidy(text) if asks else "",),
        write=lambda given: str(given[0]),
        name=file.name,
        texts=_texts(file, file.program, [""], asks),
        file=file,
        driver=lambda given: "",
        is_trusted=lambda given: not given[0] or may_edit(script),
    )


def _exercise(file: ProblemFile) -> Problem:
    inputs, last = Inputs(file), file.functions[-1]
    parts = dict.fromkeys([*file.given, *file.solution])
    code = as_listing(parts)
    parameters = ", ".join(last.names)
    asks = say("exercise.asks", call=f"{last.name}({parameters})").filled()
    return Problem(
        last.name,
        parameters,
        read=inputs.read,
        write=lambda given: str(given[0]),
        name=file.name,
        texts=_texts(file, code, [*inputs.offered], asks, unseen_lines(parts)),
        exercise=_to_write(file),
        file=file,
        driver=inputs.driver,
        is_trusted=lambda given: (
            inputs.is_own(given)
            or (inputs.is_literal(given) and may_edit(parse("problem.py", code)))
        ),
    )


def _texts(
    file: ProblemFile, code: str, inputs: list[str], asks: Json | None, unseen: Sequence[int] = ()
) -> Json:
    """Return what a folder has in its problem.toml."""
    plain = {"title": file.title, "code": code, "unseen": unseen}
    return {
        "title": file.title,
        "statement": file.statement,
        "input": inputs[0],
        "examples": inputs[1:],
        "asks": asks,
        "variant": {} if file.is_homework else {"plain": plain},
    }


def _to_write(file: ProblemFile) -> Json:
    """Return what a folder has in its exercise.toml."""
    places = [
        "{hints}\n" if one is file.functions[-1] and file.hints["en"] else ""
        for one in file.functions
    ]
    pairs = [*zip(file.functions, places, strict=True)]
    exercise: Json = {
        "hints": {spoken: text.split("\n") for spoken, text in file.hints.items()},
        PYTHON.name: {
            "starter": "\n\n".join(
                f"{one.header}\n{hints and '    ' + hints}    pass\n" for one, hints in pairs
            ),
            "solution": as_listing(file.solution),
            "given": as_listing(dict.fromkeys([*file.given, *file.checker])),
        },
    }
    if file.is_plain:
        starters = (
            f"function {JAVASCRIPT.function_name(one.name)}({', '.join(one.names)}) {{\n"
            f"  {hints or chr(10)}}}\n"
            for one, hints in pairs
        )
        solution = file.javascript and file.javascript + "\n"
        exercise[JAVASCRIPT.name] = {"starter": "\n".join(starters), "solution": solution}
    return exercise
