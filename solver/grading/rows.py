"""Formats a mark as a row of text, JSON or CSV, and summarises a class."""

import csv
import io
from collections import Counter
from collections.abc import Iterable, Iterator

import msgspec

from ..judging.terminal import printable, quoted, verdict_lines, word_for
from ..phrases import plain, say
from .mark import Mark

COMMONEST = 5


def json_row(one: Mark, language: str, with_fix: bool) -> str:
    cause = one.diagnosis.public(language, with_fix) if one.diagnosis else {}
    row = {"file": one.name} | one.verdict.public(language) | cause
    row |= {"student": one.student.name, "score": one.score}
    row |= {"id": one.student.id} if one.student.id else {}
    return msgspec.json.encode(row).decode() + "\n"


def text_rows(one: Mark, language: str, with_fix: bool, in_full: bool) -> Iterator[str]:
    yield from verdict_lines(one.name, one.verdict, one.text, language, in_full=in_full)
    diagnosis, lines = one.diagnosis, []
    if diagnosis and in_full:
        lines += ["", plain(diagnosis.phrases, language), *quoted(one.text, diagnosis.line)]
    if diagnosis and with_fix:
        key = "fix" if diagnosis.after else "no-fix" if one.searched else "not-searched"
        lines += ["", say(f"grading.{key}").plain(language)]
        lines += [f"{sign} {text}" for sign, _, text in diagnosis.context]
    yield from ("\t".join(map(printable, line.split("\t"))) + "\n" for line in lines)


def csv_heading(language: str) -> str:
    """Return the CSV's first row. Its byte-order mark tells a spreadsheet that it is UTF-8."""
    return "\ufeff" + _csv_row(say("grading.columns").plain(language).split(","))


def csv_row(one: Mark, language: str) -> str:
    verdict, diagnosis = one.verdict, one.diagnosis
    # In words: a spreadsheet takes 3/8 for a date.
    passed = say("grading.passed", passed=verdict.passed, cases=verdict.tried).plain(language)
    line = diagnosis.line if diagnosis else verdict.line
    cells = [
        one.name,
        word_for(verdict.verdict, language),
        passed if verdict.tried else "",
        cause_of(one, language),
        str(line or ""),
        verdict.message(language),
        *one.student,
        f"{one.score:g}",
    ]
    return _csv_row(cells)


def _csv_row(cells: list[str]) -> str:
    row = io.StringIO()
    texts = map(printable, cells)
    csv.writer(row).writerow(
        "'" * one.lstrip().startswith(tuple("=+-@＝＋－＠")) + one for one in texts
    )
    return row.getvalue()


def cause_of(one: Mark, language: str) -> str:
    if (one.verdict.reason or "").startswith("require"):
        return one.verdict.message(language)
    sure = one.diagnosis and one.diagnosis.kind != "unsure"
    return one.diagnosis.phrases[0].plain(language) if one.diagnosis and sure else ""


def count_of_verdicts(marks: Iterable[Mark], language: str) -> str:
    verdicts = Counter(word_for(one.verdict.verdict, language) for one in marks)
    counts = ", ".join(f"{count} {word}" for word, count in verdicts.most_common())
    return say("grading.files", count=verdicts.total(), verdicts=counts).plain(language)


def commonest(causes: Counter[str], language: str) -> list[str]:
    common = [(cause, count) for cause, count in causes.most_common() if cause][:COMMONEST]
    lines = [say("grading.commonest").plain(language)] * bool(common)
    return lines + [f"{count:5}  {cause}" for cause, count in common]
