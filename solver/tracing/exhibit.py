"""A program that the server offers. Its runs happen in the background, and the latest are kept."""

import threading
from collections.abc import Callable, Hashable
from concurrent.futures import Future
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from ..errors import BadRequest, NotReady, wait_for
from .boards.readers import Board
from .boards.survey import survey
from .checking.verdict import Verdict, check
from .launch import Launch, plan
from .records import USUAL_SECONDS
from .run import run
from .script import Script
from .source import ProgramSource
from .story import Story

T = TypeVar("T")

USUAL_N = 4  # small enough to follow line by line
MOST_KEPT = 8
MOST_STEPS_KEPT = 1_500_000


@dataclass(frozen=True)
class Options:
    n: int | None = None
    call: str | None = None
    seconds: float = USUAL_SECONDS
    resizes: bool = True  # whether a page may choose another n


@dataclass(frozen=True)
class Run:
    story: Story  # with the best of the boards
    boards: list[Board]


def run_once(script: Script, launch: Launch, n: int | None, seconds: float) -> Run:
    trace = run(script, launch, n, seconds)
    boards = survey(trace)
    return Run(Story(trace, next(iter(boards), None)), boards)


def judge(script: Script, options: Options) -> Verdict:
    launch = plan(script.tree, options.call)
    return check(launch, options.n, lambda n: run_once(script, launch, n, options.seconds).story)


class Exhibit:
    def __init__(self, load: Callable[[], Script], options: Options) -> None:
        self._load = load
        self._options = options
        self._scripts: dict[str, tuple[Script, Launch]] = {}  # the last few, by revision
        self._jobs: dict[Hashable, Future[Any]] = {}
        self._lock = threading.Lock()

    def revision(self) -> str:
        """Reads the program again, and names its text."""
        script = self._load()
        with self._lock:
            known = self._scripts.pop(script.revision, None)
            self._scripts[script.revision] = known or (
                script,
                plan(script.tree, self._options.call),
            )
            if len(self._scripts) > MOST_KEPT:
                del self._scripts[next(iter(self._scripts))]
        return script.revision

    def source(
        self, revision: str, size: int | None, name: str | None, transpose: bool | None
    ) -> ProgramSource:
        script, launch = self._script(revision)
        size = size if self._options.resizes else None
        first = self._run(script, launch, launch.size(size or self._options.n, USUAL_N))
        # A board that an edit has taken away falls back to the best one.
        board = next((one for one in first.boards if one.name == name), first.story.board)
        if board and transpose is not None:
            board = replace(board, transposed=transpose)
        trace, story = first.story.trace, first.story
        if board != story.board:
            story = self._job((trace, board), lambda: Run(Story(trace, board), first.boards)).story
        return ProgramSource(story, first.boards)

    def verdict(self, revision: str) -> Verdict:
        script, launch = self._script(revision)

        def story_at(n: int | None) -> Story:
            return wait_for(lambda: self._run(script, launch, n)).story

        return self._job(script.revision, lambda: check(launch, None, story_at))

    def _script(self, revision: str) -> tuple[Script, Launch]:
        """The latest, for a revision that is not known."""
        return self._scripts.get(revision) or self._scripts[self.revision()]

    def _run(self, script: Script, launch: Launch, n: int | None) -> Run:
        seconds = self._options.seconds
        return self._job((script.revision, n), lambda: run_once(script, launch, n, seconds))

    def _job(self, key: Hashable, work: Callable[[], T]) -> T:
        with self._lock:
            job = self._jobs.pop(key, None)
            if job is None:
                if sum(not other.done() for other in self._jobs.values()) >= MOST_KEPT:
                    raise BadRequest("too many runs of the program are going on; try again soon")
                job = Future()
                threading.Thread(target=_work, args=[job, work], daemon=True).start()
            self._forget()
            self._jobs[key] = job
        if not job.done():
            raise NotReady(lambda: float(job.done()))
        result: T = job.result()
        return result

    def _forget(self) -> None:
        """The least recently used go first."""
        done = [key for key, job in self._jobs.items() if job.done()]
        while len(done) > 2 and (
            len(done) > MOST_KEPT or sum(_steps(self._jobs[key]) for key in done) > MOST_STEPS_KEPT
        ):
            del self._jobs[done.pop(0)]


def _steps(job: Future[Any]) -> int:
    result = job.exception() or job.result()
    return result.story.trace.steps if isinstance(result, Run) else 0


def _work(job: Future[T], work: Callable[[], T]) -> None:
    try:
        job.set_result(work())
    except Exception as error:
        job.set_exception(error)
