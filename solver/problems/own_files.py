"""Reads the problem files that come with Queenstep, from exercises/."""

import ast
from functools import cache
from pathlib import Path

from msgspec.structs import replace

from .record import ProblemFile, as_listing


@cache
def own_paths() -> dict[str, Path]:
    """Return each file by its problem's name, in the order of their numbers."""
    paths = Path(__file__).with_name("exercises").glob("*.py")
    numbered = sorted((int(one.stem.partition("-")[0]), one) for one in paths)
    return {one.stem.partition("-")[2].replace("_", "-"): one for _, one in numbered}


@cache
def read_own(name: str) -> ProblemFile:
    """Return a file as a trial run would complete it. A test makes that run, so no start has to."""
    from .reader.reading import parse_file  # most commands need no such file

    path = own_paths()[name]
    file = parse_file(path.name, path.read_text("utf-8"))
    nodes = ast.walk(ast.parse(as_listing(file.solution)))
    returns = any(isinstance(one, ast.Return) and one.value for one in nodes)
    examples = tuple(
        replace(
            example,
            statements=tuple(
                replace(one, printed_lines=0 if returns else one.want.count("\n"))
                for one in example.statements
            ),
        )
        for example in file.examples
    )
    functions = tuple(replace(one, prints=not returns, returns=returns) for one in file.functions)
    return replace(file, examples=examples, functions=functions, is_plain=bool(file.javascript))
