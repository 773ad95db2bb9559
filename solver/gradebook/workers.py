"""Marks a class on all cores. A worker that is killed costs at most the file that it had."""

import contextlib
import multiprocessing
import os
import signal
import sys
from collections import Counter, deque
from collections.abc import Callable, Iterator, Sequence
from multiprocessing.connection import wait
from pathlib import Path
from typing import Any

import click

from ..judging.options import Options
from ..judging.verdict import Verdict
from ..phrases import say
from ..tracing.sandbox import Sandbox
from .marking import Mark, Marker, Task
from .students import Submission

MOST_TRIES = 2
MOST_WORKERS = 8  # each may take a gigabyte


class Workers(contextlib.AbstractContextManager["Workers"]):
    def __init__(self, options: Options, scratch: Path, image: Path | None) -> None:
        """Prepare the workers. With no sandbox `image`, they run code with the user's rights."""
        self._settings = options, scratch, image
        self._processes: dict[Any, Any] = {}  # by their connection

    def __exit__(self, *error: object) -> None:
        for line in [*self._processes]:
            self._end(line)

    def marks(self, tasks: Sequence[Task]) -> Iterator[Mark]:
        """Yield the mark of each task, in their order."""
        waiting, idle = deque(range(len(tasks))), [*self._processes]
        is_alone = any(task.is_alone for task in tasks)
        at_once = 1 if is_alone else min(MOST_WORKERS, os.cpu_count() or 1)
        busy: dict[Any, int] = {}
        done, tries = dict[int, Mark](), Counter[int]()
        for wanted in range(len(tasks)):
            while wanted not in done:
                while waiting and len(busy) < at_once:
                    line, at = idle.pop() if idle else self._start(), waiting.popleft()
                    busy[line] = at
                    with contextlib.suppress(OSError):  # its end is noticed below
                        line.send(tasks[at])
                ready: list[Any] = wait([*busy])
                for line in ready:
                    at = busy.pop(line)
                    try:
                        done[at] = line.recv()
                        idle.append(line)
                    except (EOFError, OSError):
                        self._end(line)
                        tries[at] += 1
                        if tries[at] < MOST_TRIES:
                            waiting.appendleft(at)
                        else:
                            done[at] = _lost(tasks[at])
            yield done.pop(wanted)

    def _start(self) -> Any:
        context = multiprocessing.get_context("spawn")
        ours, theirs = context.Pipe()
        process = context.Process(target=_serve, args=(theirs, *self._settings), daemon=True)
        # Ctrl-C is for this process. A worker inherits the ignoring, from its first moment.
        handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
        try:
            process.start()
        finally:
            signal.signal(signal.SIGINT, handler)
        theirs.close()
        self._processes[ours] = process
        return ours

    def _end(self, line: Any) -> None:
        process = self._processes.pop(line)
        if sys.platform != "win32":
            with contextlib.suppress(OSError):
                os.killpg(process.pid, signal.SIGKILL)  # with its sandboxes
        process.kill()
        process.join()
        line.close()


def _serve(line: Any, options: Options, scratch: Path, image: Path | None) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Windows does not hand that on
    if sys.platform != "win32":
        os.setpgid(0, 0)
    marker = Marker(options, scratch, Sandbox(image) if image else None)
    with contextlib.suppress(EOFError, OSError):
        while True:
            line.send(marker.mark(line.recv()))


def _lost(task: Task) -> Mark:
    student, files, answers, _ = task.submission
    verdict = Verdict("unknown", [say("grading.killed")], reason="killed")
    return Mark(answers[0].path, student, verdict, [own.path for own in files])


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
