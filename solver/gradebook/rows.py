"""Formats a mark as a row of text, JSON or CSV, and summarises a class."""

import csv
import io
from collections import Counter
from collections.abc import Iterator, Sequence

import msgspec

from ..judging.terminal import printable, quoted, verdict_lines, word_for
from ..phrases import plain, say
from .marking import Mark

COMMONEST = 5
FORMULA_SIGNS = tuple("=+-@＝＋－＠")


def json_row(mark: Mark, language: str, with_fix: bool) -> str:
    cause = mark.diagnosis.public(language, with_fix) if mark.diagnosis else {}
    row = {"file": mark.name} | mark.verdict.public(language) | cause
    row |= {"student": mark.student.name, "score": mark.verdict.score, "files": mark.files}
    row |= {"id": mark.student.id} if mark.student.id else {}
    return msgspec.json.encode(row).decode() + "\n"


def text_rows(mark: Mark, language: str, with_fix: bool, in_full: bool) -> Iterator[str]:
    yield from verdict_lines(mark.name, mark.verdict, mark.text, language, in_full=in_full)
    diagnosis, lines = mark.diagnosis, []
    if diagnosis and in_full:
        lines += ["", plain(diagnosis.phrases, language), *quoted(mark.text, diagnosis.line)]
    if diagnosis and with_fix:
        key = "fix" if diagnosis.after else "no-fix" if mark.searched else "not-searched"
        lines += ["", say(f"grading.{key}").plain(language)]
        lines += [f"{sign} {text}" for sign, _, text in diagnosis.context]
    yield from ("\t".join(map(printable, line.split("\t"))) + "\n" for line in lines)


def csv_heading(language: str) -> str:
    """Return the CSV's first row. Its byte-order mark tells a spreadsheet that it is UTF-8."""
    return "\ufeff" + _csv_row(say("grading.columns").plain(language).split(","))


def csv_row(mark: Mark, language: str) -> str:
    verdict, diagnosis = mark.verdict, mark.diagnosis
    # In words: a spreadsheet takes 3/8 for a date.
    passed = say("grading.passed", passed=verdict.passed, cases=verdict.tried).plain(language)
    is_counted = verdict.tried and verdict.verdict != "unknown"
    line = diagnosis.line if diagnosis else verdict.line
    cells = [
        mark.name,
        word_for(verdict.verdict, language),
        passed if is_counted else "",
        cause_of(mark, language),
        str(line or ""),
        verdict.message(language),
        *mark.student,
        "" if verdict.score is None else f"{verdict.score:g}",
    ]
    return _csv_row(cells)


def _csv_row(cells: list[str]) -> str:
    row = io.StringIO()
    csv.writer(row).writerow(
        f"'{text}" if text.lstrip().startswith(FORMULA_SIGNS) else text
        for text in map(printable, cells)
    )
    return row.getvalue()


def cause_of(mark: Mark, language: str) -> str:
    if (mark.verdict.reason or "").startswith("require"):
        return mark.verdict.phrases[0].plain(language)
    sure = mark.diagnosis and mark.diagnosis.kind != "unsure"
    return mark.diagnosis.phrases[0].plain(language) if mark.diagnosis and sure else ""


def count_of_verdicts(marks: Sequence[Mark], language: str) -> Iterator[str]:
    verdicts = Counter(word_for(mark.verdict.verdict, language) for mark in marks)
    counts = ", ".join(f"{count} {word}" for word, count in verdicts.most_common())
    yield say("grading.students", count=len(marks), verdicts=counts).plain(language)
    if empty := sum(mark.verdict.score is None for mark in marks):
        yield say("grading.empty", count=empty).plain(language)


def commonest(causes: Counter[str], language: str) -> list[str]:
    common = [(cause, count) for cause, count in causes.most_common() if cause][:COMMONEST]
    lines = [say("grading.commonest").plain(language)] if common else []
    return lines + [f"{count:5}  {cause}" for cause, count in common]
