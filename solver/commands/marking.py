"""`check` on a class: finds the students, starts the sandbox, and has every one marked."""

from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from .. import libraries
from ..errors import BadRequest
from ..gradebook.inputs import Inputs
from ..gradebook.marking import functions_of
from ..gradebook.report import Report, holds_marks
from ..gradebook.workers import Workers, mark_all
from ..judging.options import Options, ProblemOptions
from ..judging.terminal import printable
from ..phrases import plain, say
from ..tracing.sandbox import make_image

MOST_NAMED = 20  # files that belong to no student


def mark_class(
    paths: Sequence[Path], teachers: list[Path], options: Options, report: Report, trusts: bool
) -> bool:
    """Write a row for each student, and return whether all are correct.

    `teachers` are the paths of the problem file, and of its modules and data.
    """
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        scratch, output = Path(folder), report.output
        inputs = Inputs(paths, scratch / "unpacked")
        report.check_output(
            lambda file: (
                any(map(file.samefile, teachers)) or (inputs.holds(file) and not holds_marks(file))
            )
        )
        inputs.leave_out([*teachers, output] if output and output.is_file() else teachers)
        problem = (
            options.catalog.find(options.problem) if isinstance(options, ProblemOptions) else None
        )
        submissions, unowned = inputs.as_class(
            functions_of(options), problem.name if problem else ""
        )
        for warning in problem.file.warnings if problem else ():
            _tell(f"Warning: {warning}")
        if unowned:
            names = ", ".join(unowned[:MOST_NAMED]) + (", …" if unowned[MOST_NAMED:] else "")
            _tell(say("grading.unowned", files=names).plain(report.language))
        image = None if trusts else _image_in(scratch / "sandbox", report.language)
        with Workers(options, scratch, image) as workers:
            marks = mark_all(submissions, workers, report.language, report.write_verdicts)
            return report.write(marks, is_class=True)


def _image_in(folder: Path, language: str) -> Path:
    folder.mkdir()
    try:
        make_image(folder)
    except libraries.Unavailable as error:
        phrases = [say("grading.no-sandbox", detail=str(error).rstrip(".")), say("flag.trust")]
        raise BadRequest(plain(phrases, language)) from None
    return folder


def _tell(line: str) -> None:
    click.echo(printable(line), err=True)
