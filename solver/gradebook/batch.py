"""Marks a whole class: first every verdict, and then the slower causes."""

import sys
from collections.abc import Callable, Iterator, Sequence

import click

from ..phrases import say
from .marking import Mark, Task
from .students import Submission
from .workers import Workers


def mark_all(
    submissions: Sequence[Submission],
    workers: Workers,
    language: str,
    on_verdicts: Callable[[list[Mark]], None],
) -> Iterator[Mark]:
    """Yield each student's mark in order. `on_verdicts` first gets all marks, without causes.

    After Ctrl-C, those that are left come without them.
    """

    def marks_for(stage: str, tasks: list[Task]) -> Iterator[Mark]:
        label = say(f"grading.{stage}").plain(language)
        return _with_bar(workers.marks(tasks), len(tasks), label)

    marks = [*marks_for("verdicts", [Task(submission) for submission in submissions])]
    late = [at for at, mark in enumerate(marks) if mark.needs_run_alone]
    alone = marks_for("alone", [Task(submissions[at], is_alone=True) for at in late])
    for at, mark in zip(late, alone, strict=True):
        marks[at] = mark
    on_verdicts(marks)
    pairs = zip(submissions, marks, strict=True)
    wrong = [
        Task(submission, finds_cause=True) for submission, mark in pairs if mark.may_have_cause
    ]
    causes = marks_for("causes", wrong)
    for at, mark in enumerate(marks):
        try:
            later = next(causes) if mark.may_have_cause else mark
        except KeyboardInterrupt:
            yield from marks[at:]
            raise
        # The verdict has been given, and a second run does not change it.
        is_same = later.verdict.verdict == mark.verdict.verdict
        yield later._replace(verdict=mark.verdict) if is_same else mark
    next(causes, None)  # which ends its bar


def _with_bar(marks: Iterator[Mark], count: int, label: str) -> Iterator[Mark]:
    hidden = not sys.stderr.isatty() or not count
    bar = click.progressbar(
        length=count, label=label, file=sys.stderr, hidden=hidden, show_pos=True
    )
    with bar:
        for mark in marks:
            if not hidden:  # the bar is drawn again under the row
                click.echo("\r\x1b[K", err=True, nl=False)
            yield mark
            bar.update(1)
