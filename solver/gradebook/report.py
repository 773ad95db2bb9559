"""Writes the rows of one `check`, to standard output as they come or to a file as a whole."""

import os
import shutil
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import click

from ..phrases import texts
from ..tracing import script
from . import rows
from .marking import Mark

NEVER_MARKS = {*script.SUFFIXES, ".toml", ".xlsx", ".xls"}  # so a slip of the hand replaces none


class CannotWrite(Exception):
    """Reports that the file for the marks could not be written. What it held is unchanged."""


@dataclass
class Report:
    form: str  # `text`, `json` or `csv`
    language: str
    with_fix: bool
    emit: Callable[[Iterable[str]], None]  # writes to standard output
    output: Path | None  # the file to write to instead

    def check_output(self, is_input: Callable[[Path], bool]) -> None:
        """Refuse the file for the marks before any marking, if it is an input or is locked."""
        file = self.output
        if not file or _is_device(file):
            return
        try:
            if file.exists() and is_input(file):
                raise CannotWrite("it is one of the files that are checked, or the problem's")
            if file.exists() and file.suffix.lower() in NEVER_MARKS:
                raise CannotWrite(f"marks do not belong in a {file.suffix} file")
            if file.exists():
                file.open("r+b").close()  # a spreadsheet may have locked it
            _beside(file).touch()
            _beside(file).unlink()
        except OSError as error:
            raise CannotWrite(error.strerror) from None

    def write_verdicts(self, marks: list[Mark]) -> None:
        """Count a class's verdicts. A file gets them now, so that Ctrl-C loses no mark."""
        if self.output and not _is_device(self.output):
            write_whole(self.output, self._lines(marks, in_full=False))
        for line in rows.count_of_verdicts(marks, self.language):
            click.echo(line, err=True)

    def write(self, marks: Iterable[Mark], is_class: bool) -> bool:
        """Write every row, and return whether all are correct."""
        causes, verdicts = Counter[str](), set[str]()

        def counted() -> Iterator[Mark]:
            for mark in marks:
                causes[rows.cause_of(mark, self.language)] += 1
                verdicts.add(mark.verdict.verdict)
                yield mark

        lines = self._lines(counted(), in_full=not is_class)
        if self.output:
            write_whole(self.output, [*lines])
        else:
            for line in lines:
                self.emit([line])
        for line in rows.commonest(causes, self.language) if is_class else ():
            click.echo(line, err=True)
        return verdicts == {"correct"}

    def _lines(self, marks: Iterable[Mark], in_full: bool) -> Iterator[str]:
        if self.form == "csv":
            yield rows.csv_heading(self.language)
        for mark in marks:
            if self.form == "text":
                yield from rows.text_rows(mark, self.language, self.with_fix, in_full)
            elif self.form == "csv":
                yield rows.csv_row(mark, self.language)
            else:
                yield rows.json_row(mark, self.language, self.with_fix)


def holds_marks(file: Path) -> bool:
    """Return whether a file begins as the CSV or the JSON of an earlier `check` does."""
    with file.open("rb") as stream:
        start = stream.read(200).decode(errors="replace").removeprefix("\ufeff")
    return start.startswith(('{"file":', *texts()["grading.columns"].values()))


def write_whole(file: Path, lines: Iterable[str]) -> None:
    """Replace a file with these lines, or raise CannotWrite and leave it as it was."""
    is_device = _is_device(file)
    written = file if is_device else _beside(file)
    try:
        with written.open("w", encoding="utf-8", errors="replace", newline="") as stream:
            if file.is_file():
                shutil.copymode(file, written)
            stream.writelines(lines)
            stream.flush()
            if not is_device:
                os.fsync(stream.fileno())
        if not is_device:
            written.replace(file.resolve())
    except OSError as error:
        raise CannotWrite(error.strerror) from None
    finally:
        if not is_device:
            written.unlink(missing_ok=True)


def _is_device(file: Path) -> bool:
    """Return whether a path is one such as /dev/stdout, which is written to and not replaced."""
    return file.exists() and not file.is_file()


def _beside(file: Path) -> Path:
    return file.resolve().with_name(f".marks-{os.getpid()}.tmp")
