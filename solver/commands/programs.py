"""`check`, and the options that it shares with `watch`."""

import ast
import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import click
import msgspec

from ..tracing import script
from ..tracing.checking.verdict import Verdict
from ..tracing.exhibit import Exhibit, Options, judge
from ..tracing.run import USUAL_SECONDS
from .terminal import SIZE, emit, language_option

FILE = click.Path(exists=True, dir_okay=False, path_type=Path)

_WORDS = {
    "zh": {
        "correct": "正确",
        "wrong": "错误",
        "crashed": "崩溃",
        "timeout": "超时",
        "unknown": "无法判断",
    }
}
_PLACE = {"en": "Step {step:,} at n = {n}:", "zh": "n = {n} 时的第 {step:,} 步："}


def _expression(context: click.Context, parameter: click.Parameter, text: str | None) -> str | None:
    try:
        return text and ast.unparse(ast.parse(text.strip(), mode="eval"))
    except (SyntaxError, ValueError):
        raise click.BadParameter(f"{text!r} is not an expression, such as 'solve(n)'") from None


def running_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in (
        click.option(
            "--limit",
            type=click.FloatRange(0.1, 3600),
            default=USUAL_SECONDS,
            show_default=True,
            help="The seconds that one run may take.",
        ),
        click.option(
            "--call", callback=_expression, help="How to start the program, as in 'solve(n, [])'."
        ),
        click.option("--n", type=SIZE, help="The size of the board, where the program takes one."),
    ):
        command = option(command)
    return command


@click.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=FILE)
@running_options
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object for each file.")
@language_option
def check(
    files: tuple[Path, ...], n: int | None, call: str | None, limit: float, as_json: bool, lang: str
) -> None:
    """Run N-Queens programs, with your rights, and say whether they are right."""
    verdicts = []
    for file in files:
        program = script.read(file)
        verdict = judge(program, Options(n, call, limit))
        verdicts.append(verdict.verdict)
        name = click.format_filename(file)
        if as_json:
            emit([msgspec.json.encode({"file": name} | verdict.public(lang)).decode() + "\n"])
            continue
        word = _WORDS.get(lang, {}).get(verdict.verdict, verdict.verdict)
        lines = [f"{name}: {word}. {verdict.message(lang)}"]
        lines += _evidence(verdict, program.text, lang) if len(files) == 1 else []
        emit(_printable(line) + "\n" for line in lines)
    sys.exit(set(verdicts) != {"correct"})


def exhibit(file: Path, options: Options) -> Exhibit:
    """For `watch`. A file that cannot run is served too, since saving it again may mend it."""
    program = script.read(file)
    if program.problem:
        click.echo(f"{click.format_filename(file)}: {judge(program, options).message()}", err=True)
    return Exhibit(partial(script.read, file), options)


def _evidence(verdict: Verdict, text: str, lang: str) -> Iterator[str]:
    if verdict.step and verdict.n:
        yield from ("", _PLACE[lang].format(step=verdict.step, n=verdict.n))
    for line in text.split("\n")[verdict.line - 1 : verdict.line] if verdict.line else []:
        yield from ("", f"  {verdict.line} | {line.strip()}")
    if verdict.n and verdict.queens is not None:
        yield ""
        for row in range(verdict.n):
            yield "  " + " ".join(".Q"[(row, col) in verdict.queens] for col in range(verdict.n))


def _printable(text: str) -> str:
    """A program's words must not steer the terminal, or break a marker's one line a file."""
    return "".join(letter if letter.isprintable() else " " for letter in text)
