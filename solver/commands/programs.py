"""What `check` and `watch` share, and the start of `watch`."""

import ast
import contextlib
import math
import re
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ..errors import BadRequest, NotReady
from ..messages import OfSource
from ..tracing.records import USUAL_SECONDS
from .terminal import SIZE

if TYPE_CHECKING:
    from ..programs.offered import OfferedProgram
    from ..programs.options import Options

FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


def _expression(context: click.Context, parameter: click.Parameter, text: str | None) -> str | None:
    try:
        # cmd.exe passes single quotes on.
        bare = text and re.sub(r"^'(.*)'$", r"\1", text.strip())
        return bare and ast.unparse(ast.parse(bare, mode="eval"))
    except (SyntaxError, ValueError, RecursionError):
        raise click.BadParameter(f'{text} is not an expression, such as "solve(n)"') from None


def _problem(context: click.Context, parameter: click.Parameter, name: str | None) -> str | None:
    if name is None:
        return None
    from ..problems import catalog

    try:
        return catalog.find(name.strip().lower().replace("_", "-")).name
    except BadRequest as error:
        raise click.BadParameter(str(error)) from None


def options_of(
    n: int | None, call: str | None, limit: float, problem: str | None, input: str | None = None
) -> "Options":
    # Late, so that the other commands start without the tracer.
    from ..problems import catalog
    from ..programs.options import Options

    if problem and (n or call):
        raise click.UsageError(
            "--problem names its own function and cases, so it takes no --n or --call"
        )
    if input is not None and problem:
        try:
            rules = catalog.find(problem).problem
            input = rules.write(rules.read(input))
        except BadRequest as error:
            raise click.BadParameter(str(error), param_hint="--input") from None
    return Options(n, call, limit, problem=problem, input=input)


def _number(context: click.Context, parameter: click.Parameter, value: float) -> float:
    if math.isnan(value):  # which no range refuses
        raise click.BadParameter("nan is not a number of seconds")
    return value


def running_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in (
        click.option(
            "--limit",
            type=click.FloatRange(0.1, 3600),
            default=USUAL_SECONDS,
            callback=_number,
            show_default=True,
            help="The seconds that one run may take.",
        ),
        click.option(
            "--call", callback=_expression, help='How to start the program, as in "solve(n, [])".'
        ),
        click.option(
            "--problem",
            callback=_problem,
            help="Take the file for a solution of this problem, as in 'subsets'.",
        ),
        click.option("--n", type=SIZE, help="The n that the program is given, where it takes one."),
    ):
        command = option(command)
    return command


def start_watching(file: Path, options: "Options") -> "OfferedProgram":
    """A file that cannot run is offered too, since saving it again may mend it."""
    from ..judging.terminal import printable
    from ..programs.judges import judge
    from ..programs.offered import OfferedProgram
    from ..tracing import script

    if (first := script.read(file)).problem:
        problem = f"{click.format_filename(file)}: {judge(first, options).message()}"
        click.echo(printable(problem), err=True)
    program = OfferedProgram(partial(script.read, file), options)
    with contextlib.suppress(NotReady, BadRequest):
        program.source(OfSource())
    return program
