"""Gives one student her mark: the verdict on her answer, and if it is wanted, its cause."""

import contextlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from click import format_filename

from ..judging.diagnosis import Diagnosis, diagnose
from ..judging.judges import judge_for
from ..judging.options import Options, ProblemOptions
from ..judging.verdict import Verdict, ended, failed
from ..phrases import Phrase, say
from ..tracing import script
from ..tracing.guard import may_edit
from ..tracing.runner import Job
from ..tracing.sandbox import Sandbox
from ..tracing.script import Script
from ..tracing.sentences import ending_phrases
from ..tracing.trace import Trace
from .contents import contents_of
from .exports import Student
from .names import stem_of
from .scratch import copy_to
from .students import OwnFile, Submission

MOST_NAMED = 6  # other files, in a row's message


class Mark(NamedTuple):
    name: str  # of the file that was judged
    student: Student
    verdict: Verdict
    files: Sequence[str] = ()  # all that she handed in
    diagnosis: Diagnosis | None = None
    text: str = ""
    searched: bool = True  # whether a fix was searched for
    met_time_limit: bool = False  # in some run, which the other workers may have slowed

    @property
    def may_have_cause(self) -> bool:
        return self.verdict.verdict not in ("correct", "unknown")

    @property
    def needs_run_alone(self) -> bool:
        """Return whether the mark might differ on an idle machine, as a time-out might."""
        is_correct = self.verdict.verdict == "correct"
        return not is_correct and (self.met_time_limit or bool(self.verdict.unrun))


class Task(NamedTuple):
    submission: Submission
    is_alone: bool = False  # nothing else runs meanwhile, and every case is run
    finds_cause: bool = False


def functions_of(options: Options) -> list[str]:
    """Return the names of the functions that the problem asks for, if there is a problem."""
    return (
        options.catalog.find(options.problem).functions
        if isinstance(options, ProblemOptions)
        else []
    )


def mark_in_place(file: Path, options: Options) -> Mark:
    """Return the mark of a file that is run where it stands, as `python FILE` would."""
    name, program = format_filename(file), script.read(file)
    if file.suffix.lower() in (".ipynb", ".txt"):
        contents = contents_of(file, file.name, functions_of(options))
        if contents.language:
            path = file.absolute().with_name(stem_of(file.name) + contents.language.suffixes[0])
            program = script.of_text(str(path), contents.text)
    return _judged(
        Mark(name, Student(format_filename(file.stem)), _UNJUDGED, [name]), program, options, True
    )


class Marker:
    """Marks students in turn: in a sandbox, or under `--trust` with the user's own rights."""

    def __init__(self, options: Options, scratch: Path, sandbox: Sandbox | None) -> None:
        self._options, self._scratch, self._sandbox = options, scratch, sandbox
        self._met_time_limit = False

    def mark(self, task: Task) -> Mark:
        submission, self._met_time_limit = task.submission, False
        answers = submission.answers[:1] if task.finds_cause else submission.answers
        marks = [self._of_answer(answer, task) for answer in answers]
        mark = marks[0]
        if len({other.verdict.score for other in marks}) > 1:
            verdict = _undecided(submission, marks)
        else:
            verdict = replace(mark.verdict, phrases=[*mark.verdict.phrases, *_remarks(submission)])
        return mark._replace(verdict=verdict, met_time_limit=self._met_time_limit)

    def _of_answer(self, answer: OwnFile, task: Task) -> Mark:
        submission = task.submission
        mark = Mark(
            answer.path, submission.student, _UNJUDGED, [file.path for file in submission.files]
        )
        options = replace(self._options, runner=self._run)
        if isinstance(options, ProblemOptions):
            options = replace(options, is_for_marks=task.is_alone)
        try:
            trouble = answer.trouble
            if answer.file:
                trouble = contents_of(answer.file, answer.place[-1], functions_of(options)).trouble
            if trouble:
                return mark._replace(verdict=ended(trouble, ending_phrases(trouble, 0)))
            with self._scratch_copy(answer, submission) as copy:
                return _judged(mark, script.read(copy), options, task.finds_cause)
        except OSError as error:
            return mark._replace(verdict=failed(error))

    @contextlib.contextmanager
    def _scratch_copy(self, answer: OwnFile, submission: Submission) -> Iterator[Path]:
        others = submission.files if self._sandbox else [*submission.shared, *submission.files]
        with TemporaryDirectory(dir=self._scratch, ignore_cleanup_errors=True) as outer:
            # One folder deeper, so that a careless `..` finds nothing of anyone else's.
            (folder := Path(outer, "work")).mkdir()
            copy = copy_to(folder, answer, others, functions_of(self._options))
            with self._sandbox.for_files_in(folder) if self._sandbox else contextlib.chdir(folder):
                yield copy

    def _run(self, job: Job, cancelled: Callable[[], bool]) -> Trace:
        trace = (self._sandbox or self._options.runner)(job, cancelled)
        self._met_time_limit |= trace.ending.cause == "time"
        return trace


_UNJUDGED = Verdict("unknown", [])


def _judged(mark: Mark, program: Script, options: Options, finds_cause: bool) -> Mark:
    """Return a mark with its verdict. A fault of ours costs no other mark, and no verdict."""
    verdict = None
    try:
        judge = judge_for(program, options)
        verdict = judge.verdict()
        mark = mark._replace(verdict=replace(verdict, table=(), cases=()))
        if not finds_cause:
            return mark
        mark = mark._replace(text=program.text, searched=may_edit(program) or bool(program.problem))
        return mark._replace(diagnosis=diagnose(judge, verdict))
    except Exception as error:
        return mark if verdict else mark._replace(verdict=failed(error))


def _undecided(submission: Submission, marks: list[Mark]) -> Verdict:
    """Return the verdict on a student whose possible answers have different scores."""
    scores = (mark.verdict.score for mark in marks)
    named = (
        f"{_name(answer)} ({'–' if score is None else f'{score:g}'})"
        for answer, score in zip(submission.answers, scores, strict=True)
    )
    return Verdict("unknown", [say("grading.several", files=", ".join(named))], reason="several")


def _remarks(submission: Submission) -> Iterator[Phrase]:
    first, *others = dict.fromkeys([*submission.answers, *submission.files])
    if first.path.lower().endswith(".ipynb"):
        yield say("grading.notebook")
    if others:
        names = [_name(own) for own in others[:MOST_NAMED]] + (["…"] if others[MOST_NAMED:] else [])
        yield say("grading.others", files=", ".join(names))


def _name(own: OwnFile) -> str:
    """Return a file's path inside the student's folder, or its name as it was handed in."""
    return "/".join(own.place[1:]) or own.path.rpartition("/")[2]
