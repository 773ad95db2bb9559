"""`check`: verdicts on files, a folder or a zip, as text, JSON or CSV."""

import signal
import sys
import zipfile
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

import click
import msgspec

from ..errors import BadRequest
from .programs import options_of, running_options
from .terminal import emit, language_option

if TYPE_CHECKING:
    from ..programs.marking import Mark


@click.command()
@click.argument(
    "files",
    metavar="FILE...",
    nargs=-1,
    type=click.Path(exists=True, path_type=Path),
)
@running_options
@click.option(
    "--require",
    multiple=True,
    type=click.Choice(["all", "recursion"]),
    help="Call an answer wrong without all the solutions, or without recursion.",
)
@click.option(
    "--fix", is_flag=True, help="Show a small change that makes it pass, if one is found."
)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object for each file.")
@click.option(
    "--csv", "as_csv", is_flag=True, help="Print one row for each file, for a spreadsheet."
)
@language_option
def check(
    files: tuple[Path, ...],
    n: int | None,
    call: str | None,
    limit: float,
    problem: str | None,
    require: tuple[str, ...],
    fix: bool,
    as_json: bool,
    as_csv: bool,
    lang: str,
) -> None:
    """Run programs, with your rights, and say whether they solve N-Queens, or --problem.

    A FILE may be a folder or a zip of submissions. With no FILE, --problem PATH tests a problem
    file, and shows what students will see.
    """
    # Late, so that the other commands start without the tracer.
    from ..judging.terminal import printable
    from ..programs import marking
    from ..programs.submissions import Unpacker

    if not files:
        if not problem:
            raise click.UsageError("Missing argument 'FILE...'.")
        from .preview import preview

        preview(problem, lang)
        return
    if as_json and as_csv:
        raise click.UsageError("give --json or --csv, not both")
    options = replace(options_of(n, call, limit, problem), require=frozenset(require))
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))  # so that it tidies up
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        unpacker = Unpacker(Path(scratch))
        try:
            submissions = [one for file in files for one in unpacker.submissions(file)]
        except (BadRequest, zipfile.BadZipFile) as error:
            raise click.BadParameter(printable(str(error)), param_hint="FILE") from None
        is_batch = any(one.scratch for one in submissions)
        hidden = not (is_batch and sys.stderr.isatty())
        marks = []
        emit([marking.csv_heading(lang)] * as_csv)
        with click.progressbar(
            length=len(submissions), file=sys.stderr, hidden=hidden, show_pos=True
        ) as bar:
            for one in marking.mark_all(submissions, options):
                marks.append(one := one._replace(name=click.format_filename(one.name)))
                if not hidden:  # the bar is drawn again under the row
                    click.echo("\r\x1b[K", err=True, nl=False)
                if as_csv:
                    emit([marking.csv_row(one, lang)])
                elif as_json:
                    emit([_json(one, lang, fix)])
                else:
                    emit(_text(one, lang, fix, len(submissions) == 1))
                bar.update(1)
    if is_batch:
        click.echo("\n".join(marking.summary(marks, lang)), err=True)
    sys.exit(any(one.verdict.verdict != "correct" for one in marks))


def _json(one: "Mark", lang: str, fix: bool) -> str:
    cause = one.diagnosis.public(lang, fix) if one.diagnosis else {}
    return (
        msgspec.json.encode({"file": one.name} | one.verdict.public(lang) | cause).decode() + "\n"
    )


def _text(one: "Mark", lang: str, fix: bool, in_full: bool) -> Iterator[str]:
    from ..judging.terminal import printable, quoted, verdict_lines
    from ..phrases import plain, say

    yield from verdict_lines(one.name, one.verdict, one.text, lang, in_full=in_full)
    diagnosis, lines = one.diagnosis, []
    if diagnosis and in_full:
        lines += ["", plain(diagnosis.phrases, lang), *quoted(one.text, diagnosis.line)]
    if diagnosis and fix:
        key = "fix" if diagnosis.after else "no-fix" if one.searched else "not-searched"
        lines += ["", say(f"marking.{key}").plain(lang)]
        lines += [f"{sign} {text}" for sign, _, text in diagnosis.changes]
    yield from ("\t".join(map(printable, line.split("\t"))) + "\n" for line in lines)
