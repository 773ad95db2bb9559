"""Writes the rows of one `check` as they come, and its summary."""

import contextlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

import click

from ..programs.options import Options
from . import rows
from .batch import mark_all
from .mark import Mark
from .submissions import SubmittedFile


@dataclass
class Report:
    form: str  # `text`, `json` or `csv`
    language: str
    with_fix: bool
    in_full: bool  # there is only one file
    emit: Callable[[Iterable[str]], None]  # writes to standard output
    output: Path | None  # the file to write to instead

    def write(self, submissions: Sequence[SubmittedFile], options: Options, scratch: Path) -> bool:
        """Return whether all are correct. A file has every verdict before any cause is known."""
        causes, are_correct, is_class = Counter[str](), True, False
        with self._opened() as file, TemporaryFile("w+", encoding="utf-8", newline="") as later:

            def on_verdicts(marks: list[Mark]) -> None:
                nonlocal is_class
                is_class = True
                if file:
                    _refill(
                        file, [*self._heading(), *(row for one in marks for row in self._rows(one))]
                    )
                click.echo(rows.count_of_verdicts(marks, self.language), err=True)

            emit = later.writelines if file else self.emit
            emit(self._heading())
            for one in mark_all(submissions, options, scratch, on_verdicts):
                emit(self._rows(one))
                causes[rows.cause_of(one, self.language)] += 1
                are_correct &= one.verdict.verdict == "correct"
            if file:
                later.seek(0)
                _refill(file, later)
        for line in rows.commonest(causes, self.language) if is_class else ():
            click.echo(line, err=True)
        return are_correct

    def _opened(self) -> contextlib.AbstractContextManager[IO[str] | None]:
        """Open the output file before any marking, so that a locked file is reported at once."""
        try:
            return (
                self.output.open("a+", encoding="utf-8", newline="")
                if self.output
                else contextlib.nullcontext()
            )
        except OSError as error:
            raise click.BadParameter(
                f"{self.output}: {error.strerror}", param_hint="--output"
            ) from None

    def _heading(self) -> list[str]:
        return [rows.csv_heading(self.language)] * (self.form == "csv")

    def _rows(self, one: Mark) -> Iterator[str]:
        if self.form == "text":
            yield from rows.text_rows(one, self.language, self.with_fix, self.in_full)
        else:
            yield (
                rows.csv_row(one, self.language)
                if self.form == "csv"
                else rows.json_row(one, self.language, self.with_fix)
            )


def _refill(file: IO[str], lines: Iterable[str]) -> None:
    file.truncate(0)
    file.writelines(lines)
    file.flush()
