"""Defines `check`, which gives verdicts on files, a folder or a zip, as text, JSON or CSV."""

import signal
import sys
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

import click

from ..errors import BadRequest
from .programs import options_of, running_options
from .terminal import emit, language_option

if TYPE_CHECKING:
    from ..grading.submissions import SubmittedFile
    from ..programs.options import Options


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
@click.option(
    "--output",
    type=click.Path(dir_okay=False, writable=True, path_type=Path),
    help="Write the rows to this file, in UTF-8. A name that ends in .csv means --csv.",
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
    output: Path | None,
    lang: str,
) -> None:
    """Run programs, with your rights, and say whether they solve N-Queens, or --problem.

    A FILE may be a folder or a zip of submissions. With no FILE, --problem PATH tests a problem
    file, and shows what students will see.
    """
    if not files:
        if not problem:
            raise click.UsageError("Missing argument 'FILE...'.")
        from .preview import preview

        preview(problem, lang)
        return
    if as_json and as_csv:
        raise click.UsageError("give --json or --csv, not both")
    if output and any(output.resolve() == one.resolve() for one in files):
        raise click.BadParameter(
            "it would overwrite a file that is to be checked", param_hint="--output"
        )
    as_csv |= bool(output and not as_json and output.suffix.lower() == ".csv")
    options = replace(options_of(n, call, limit, problem), require=frozenset(require))
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))  # so that it tidies up
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        submissions = _submissions(files, options, Path(scratch))
        form = "csv" if as_csv else "json" if as_json else "text"
        from ..grading.report import Report  # late, so other commands start without the tracer

        report = Report(form, lang, fix, len(submissions) == 1, emit, output)
        sys.exit(not report.write(submissions, options, Path(scratch)))


def _submissions(
    files: tuple[Path, ...], options: "Options", scratch: Path
) -> list["SubmittedFile"]:
    from ..grading.submissions import submissions_in
    from ..grading.unpacking import Unpacker
    from ..judging.terminal import printable

    problem = options.catalog.find(options.problem) if options.problem else None
    own = [one.name for one in problem.file.functions] if problem and problem.file else []
    functions, unpacker = own or ([problem.function] if problem else []), Unpacker(scratch)
    try:
        found = [one for file in files for one in submissions_in(file, unpacker, functions)]
    except BadRequest as error:
        raise click.BadParameter(printable(str(error)), param_hint="FILE") from None
    names = click.format_filename
    return [
        one._replace(
            name=names(one.name), student=one.student._replace(name=names(one.student.name))
        )
        for one in found
    ]
