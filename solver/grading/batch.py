"""Marks all the files of one `check`: first every verdict, and then the slower causes."""

import sys
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import click

from ..programs.options import Options
from .mark import Mark, Task, mark
from .submissions import SubmittedFile
from .workers import Workers


def mark_all(
    submissions: Sequence[SubmittedFile],
    options: Options,
    scratch: Path,
    on_verdicts: Callable[[list[Mark]], None],
) -> Iterator[Mark]:
    """Yield the marks in their order. Files that were named run in place, and so one by one.

    For a class, `on_verdicts` first gets all the marks without their causes. After Ctrl-C, those
    that are left come without them.
    """
    if not any(one.is_copied for one in submissions):
        yield from (mark(options, scratch, Task(one, True)) for one in submissions)
        return
    with Workers(options, scratch) as workers:
        verdicts = [*_with_bar(workers, [Task(one, False) for one in submissions])]
        on_verdicts(verdicts)
        pairs = zip(submissions, verdicts, strict=True)
        causes = _with_bar(workers, [Task(one, True) for one, made in pairs if made.may_have_cause])
        for at, made in enumerate(verdicts):
            try:
                later = next(causes) if made.may_have_cause else made
            except KeyboardInterrupt:
                yield from verdicts[at:]
                raise
            # The verdict has been given, and a second run does not change it.
            yield later if later.verdict.verdict == made.verdict.verdict else made


def _with_bar(workers: Workers, tasks: list[Task]) -> Iterator[Mark]:
    hidden = not sys.stderr.isatty()
    with click.progressbar(length=len(tasks), file=sys.stderr, hidden=hidden, show_pos=True) as bar:
        for one in workers.marks(tasks):
            if not hidden:  # the bar is drawn again under the row
                click.echo("\r\x1b[K", err=True, nl=False)
            yield one
            bar.update(1)
