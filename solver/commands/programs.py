"""`check`, and the options that it shares with `watch`."""

import ast
import contextlib
import math
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click
import msgspec

from ..errors import BadRequest, NotReady
from ..messages import OfSource
from ..tracing.records import USUAL_SECONDS
from .terminal import SIZE, emit, language_option

if TYPE_CHECKING:
    from ..programs.offered import OfferedProgram
    from ..programs.study import Options

FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


def _expression(context: click.Context, parameter: click.Parameter, text: str | None) -> str | None:
    try:
        return text and ast.unparse(ast.parse(text.strip(), mode="eval"))
    except (SyntaxError, ValueError, RecursionError):
        raise click.BadParameter(f"{text!r} is not an expression, such as 'solve(n)'") from None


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
    from ..programs.study import Options

    if problem and (n or call):
        raise click.UsageError(
            "--problem names its own function and cases, so it takes no --n or --call"
        )
    if input is not None:
        if not problem:
            raise click.UsageError("--input needs --problem")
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
            "--call", callback=_expression, help="How to start the program, as in 'solve(n, [])'."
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
    from ..programs.offered import OfferedProgram
    from ..programs.study import judge
    from ..tracing import script

    if (first := script.read(file)).problem:
        problem = f"{click.format_filename(file)}: {judge(first, options).message()}"
        click.echo(printable(problem), err=True)
    program = OfferedProgram(partial(script.read, file), options)
    with contextlib.suppress(NotReady, BadRequest):
        program.source(OfSource())
    return program


@click.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=FILE)
@running_options
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object for each file.")
@language_option
def check(
    files: tuple[Path, ...],
    n: int | None,
    call: str | None,
    limit: float,
    problem: str | None,
    as_json: bool,
    lang: str,
) -> None:
    """Run programs, with your rights, and say whether they solve N-Queens, or --problem."""
    # Late, so that the other commands start without the tracer.
    from ..judging.terminal import verdict_lines
    from ..judging.verdict import failed
    from ..programs.study import judge
    from ..tracing import script

    options, verdicts = options_of(n, call, limit, problem), []
    for file in files:
        text = ""
        try:
            program = script.read(file)
            text, verdict = program.text, judge(program, options)
        except Exception as error:  # one file must not cost the rest of the batch
            verdict = failed(error)
        verdicts.append(verdict.verdict)
        name = click.format_filename(file)
        if as_json:
            emit([msgspec.json.encode({"file": name} | verdict.public(lang)).decode() + "\n"])
        else:
            emit(verdict_lines(name, verdict, text, lang, in_full=len(files) == 1))
    sys.exit(set(verdicts) != {"correct"})
