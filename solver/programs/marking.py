"""Judges a batch of submissions on all cores, and sums it up."""

import contextlib
import csv
import io
import multiprocessing
import os
import signal
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from ..judging.diagnosis import Diagnosis, diagnose
from ..judging.mending.guard import may_edit
from ..judging.terminal import printable, word_for
from ..judging.verdict import Verdict, failed
from ..phrases import say
from ..tracing import script
from ..tracing.fork_runner import run_in_fork
from .judges import judge_for
from .options import Options
from .submissions import Submission, copy_to

COMMONEST = 5


class Mark(NamedTuple):
    name: str
    verdict: Verdict
    diagnosis: Diagnosis | None = None
    text: str = ""
    searched: bool = True  # for a fix


def mark_all(submissions: list[Submission], options: Options) -> Iterator[Mark]:
    """In their order. Files that were named run in place, and so one after another."""
    if not any(one.scratch for one in submissions):
        yield from (mark(options, one) for one in submissions)
        return
    if sys.platform == "linux":
        options = replace(options, runner=run_in_fork)
    workers = min(len(submissions), os.cpu_count() or 1)
    deaf = (signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for this process, which ends the others
    with multiprocessing.get_context("spawn").Pool(workers, signal.signal, deaf) as pool:
        yield from pool.imap(partial(mark, options), submissions)


def mark(options: Options, submission: Submission) -> Mark:
    made = None
    try:
        with _place_for(submission) as file:
            program = script.read(file)
            searched = may_edit(program) or bool(program.problem)
            judge = judge_for(program, options)
            made = Mark(submission.name, judge.verdict(), None, program.text, searched)
            return made._replace(diagnosis=diagnose(judge, made.verdict))
    except Exception as error:  # one file must not cost the rest of the batch, nor its own verdict
        return made or Mark(submission.name, failed(error))


@contextlib.contextmanager
def _place_for(submission: Submission) -> Iterator[Path]:
    if not submission.scratch:
        yield submission.file
        return
    with TemporaryDirectory(dir=submission.scratch, ignore_cleanup_errors=True) as scratch:
        copy = copy_to(Path(scratch), submission)
        with contextlib.chdir(scratch):
            yield copy


def csv_heading(language: str) -> str:
    """The mark at its start tells a spreadsheet that it is UTF-8."""
    return "\ufeff" + _csv_row(say("marking.columns").plain(language).split(","))


def csv_row(one: Mark, language: str) -> str:
    verdict, diagnosis = one.verdict, one.diagnosis
    # In words: a spreadsheet takes 3/8 for a date.
    passed = say("marking.passed", passed=verdict.passed, cases=verdict.tried).plain(language)
    line = diagnosis.line if diagnosis else verdict.line
    cells = [
        one.name,
        word_for(verdict.verdict, language),
        passed if verdict.tried else "",
        _cause(one, language),
        str(line or ""),
        verdict.message(language),
    ]
    return _csv_row(cells)


def _csv_row(cells: list[str]) -> str:
    row = io.StringIO()
    texts = map(printable, cells)
    csv.writer(row).writerow(
        "'" * one.lstrip().startswith(tuple("=+-@＝＋－＠")) + one for one in texts
    )
    return row.getvalue()


def _cause(one: Mark, language: str) -> str:
    if (one.verdict.reason or "").startswith("require"):
        return one.verdict.message(language)
    sure = one.diagnosis and one.diagnosis.kind != "unsure"
    return one.diagnosis.phrases[0].plain(language) if one.diagnosis and sure else ""


def summary(marks: list[Mark], language: str) -> list[str]:
    verdicts = Counter(word_for(one.verdict.verdict, language) for one in marks).most_common()
    counts = ", ".join(f"{count} {word}" for word, count in verdicts)
    lines = [say("marking.files", count=len(marks), verdicts=counts).plain(language)]
    causes = Counter(filter(None, (_cause(one, language) for one in marks))).most_common(COMMONEST)
    lines += [say("marking.commonest").plain(language)] * bool(causes)
    return lines + [f"{count:5}  {cause}" for cause, count in causes]
