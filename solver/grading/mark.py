"""Judges one submission, in a scratch copy if it is one of a class."""

import contextlib
import shutil
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from ..judging.diagnosis import Diagnosis, diagnose
from ..judging.repair.guard import may_edit
from ..judging.verdict import Verdict, ended, failed
from ..programs.judges import judge_for
from ..programs.options import Options
from ..tracing import script
from ..words import ending_phrases
from .contents import contents_of
from .students import Student
from .submissions import SubmittedFile

MOST_DATA, MOST_DATA_FILES = 2_000_000, 100  # of the other files that go with a submission


class Mark(NamedTuple):
    name: str
    student: Student
    verdict: Verdict
    diagnosis: Diagnosis | None = None
    text: str = ""
    searched: bool = True  # whether a fix was searched for

    @property
    def score(self) -> float:
        """Return the share of the cases that it passed, or 0 if it lacks what is required."""
        verdict = self.verdict
        if verdict.verdict == "correct":
            return 1
        is_lacking = (verdict.reason or "").startswith("require")
        return 0 if is_lacking or not verdict.tried else round(verdict.passed / verdict.tried, 4)

    @property
    def may_have_cause(self) -> bool:
        return self.verdict.verdict not in ("correct", "unknown")


class Task(NamedTuple):
    submission: SubmittedFile
    finds_cause: bool


def mark(options: Options, scratch: Path, task: Task) -> Mark:
    submission, made = task.submission, None
    name, student = submission.name, submission.student
    if submission.trouble:
        return Mark(name, student, ended(submission.trouble, ending_phrases(submission.trouble, 0)))
    try:
        with _place_for(submission, scratch) as file:
            program = script.read(file)
            judge = judge_for(program, options)
            verdict = judge.verdict()
            told = replace(
                verdict, phrases=[*verdict.phrases, *submission.remarks], table=(), cases=()
            )
            made = Mark(name, student, told)
            if not task.finds_cause:
                return made
            made = made._replace(
                text=program.text, searched=may_edit(program) or bool(program.problem)
            )
            return made._replace(diagnosis=diagnose(judge, verdict))
    except Exception as error:  # one file must not cost the rest of the batch, nor its own verdict
        return made or Mark(name, student, failed(error))


@contextlib.contextmanager
def _place_for(submission: SubmittedFile, scratch: Path) -> Iterator[Path]:
    assert submission.file
    if not submission.is_copied:
        yield submission.file
        return
    with TemporaryDirectory(dir=scratch, ignore_cleanup_errors=True) as folder:
        copy = _copy_to(Path(folder), submission.file.absolute(), submission.suffix)
        with contextlib.chdir(folder):
            yield copy


def _copy_to(folder: Path, file: Path, suffix: str) -> Path:
    """Copy a file with the modules that it imports, and the data beside it. Return the copy."""
    home, copy = (
        file.parent,
        folder / (file.name.partition(".")[0] + suffix if suffix else file.name),
    )
    contents = contents_of(file)
    helpers = contents.language.find_helpers(file, contents.text) if contents.language else ()
    data = _data_in(home)
    for one in [*(Path(path) for path, _, _ in helpers), *data]:
        (folder / one.relative_to(home)).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(one, folder / one.relative_to(home))
    if file.suffix.lower() == ".ipynb" and suffix:
        copy.write_text(contents.text, "utf-8")
    else:
        shutil.copyfile(file, copy)
    return copy


@lru_cache(maxsize=4)  # a whole class may be in one folder
def _data_in(home: Path) -> list[Path]:
    data = [
        one for one in home.iterdir() if one.suffix.lower() not in script.SUFFIXES and one.is_file()
    ]
    return (
        data
        if len(data) <= MOST_DATA_FILES and sum(one.stat().st_size for one in data) <= MOST_DATA
        else []
    )
