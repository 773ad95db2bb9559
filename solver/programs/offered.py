"""A program that the server offers. Its runs happen in the background, and the latest are kept."""

import threading
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import TypeVar

import msgspec

from ..judging.verdict import Verdict
from ..messages import OfSource
from ..problems import catalog
from ..problems.queens.history import BoardHistory
from ..problems.queens.launch import Launch, plan
from ..tracing.script import Script
from .diagnosis import Diagnosis, diagnose
from .jobs import Jobs, Superseded
from .source import ProgramSource
from .study import Case, Options, Run, judge, launch_of, run_case, run_once, undisturbed

T = TypeVar("T")

USUAL_N = 4  # small enough to follow line by line
MOST_REVISIONS = 8
MOST_STEPS_KEPT = 1_500_000
MOST_SOURCES = 4  # views of one run


@dataclass(eq=False)
class Revision:
    script: Script
    launch: Launch
    superseded: bool = False  # its finished runs still serve, but it starts and continues none

    def check(self) -> bool:
        """For a Runner, which asks whether it is cancelled."""
        if self.superseded:
            raise Superseded
        return False


@dataclass
class Studied:
    run: Run
    case: Case | None = None
    sources: dict[object, ProgramSource] = field(default_factory=dict)  # by the variables drawn


class OfferedProgram:
    def __init__(self, load: Callable[[], Script], options: Options) -> None:
        self._load = load
        self._options = options
        self._revisions: dict[str, Revision] = {}  # the last few, the newest last
        self._jobs = Jobs(_steps_in, MOST_STEPS_KEPT)
        self._lock = threading.Lock()

    def revision(self) -> str:
        """Reads the program again, and names its text. A new text ends the runs of the old."""
        script = self._load()
        with self._lock:
            latest = next(reversed(self._revisions.values()), None)
            if latest and latest.script == script:
                return script.revision
            if latest:
                latest.superseded = True
                self._jobs.drop_running()
            self._revisions.pop(script.revision, None)
            self._revisions[script.revision] = Revision(
                script, plan(script.tree, self._options.call, script.text)
            )
            if len(self._revisions) > MOST_REVISIONS:
                del self._revisions[next(iter(self._revisions))]
        return script.revision

    def source(self, request: OfSource) -> ProgramSource:
        try:
            return self._source(self._find(request.revision), request)
        except Superseded:
            return self.source(msgspec.structs.replace(request, revision=""))

    def _source(self, revision: Revision, request: OfSource) -> ProgramSource:
        usual = revision.launch.size(self._options.n, USUAL_N)
        size = request.size if self._options.resizes else None
        n = revision.launch.size(size, USUAL_N) if size else usual
        studied = self._run_case(revision) if self._options.problem else self._run(revision, n)
        case = studied.case
        first = studied.run
        # A board that an edit has taken away falls back to the best one.
        board = next(
            (one for one in first.boards if one.name == request.board), first.history.board
        )
        if board and request.transpose is not None:
            board = replace(board, transposed=request.transpose)
        if board != first.history.board:
            trace = first.history.trace
            studied = self._jobs.result(
                (trace, board), lambda: Studied(Run(BoardHistory(trace, board), first.boards))
            )
        if not (source := studied.sources.get(request.draw)):
            source = ProgramSource(studied.run.history, first.boards, request.draw, usual, case)
            studied.sources = dict(
                [*studied.sources.items(), (request.draw, source)][-MOST_SOURCES:]
            )
        return source

    def verdict(self, name: str, size: int | None = None) -> Verdict:
        """`size` is one that a page shows, which must be right too."""
        try:
            return self._judge(self._find(name), size)
        except Superseded:
            return self.verdict("", size)

    def diagnosis(self, name: str, size: int | None = None) -> Diagnosis | None:
        try:
            revision = self._find(name)
            script, verdict = revision.script, self._judge(revision, size)
            work = partial(diagnose, script, self._judging(revision), verdict, revision.check)
            return self._job(revision, (script.revision, "diagnosis", verdict.n), work)
        except Superseded:
            return self.diagnosis("", size)

    def _find(self, name: str) -> Revision:
        """The latest, for a revision that is not known."""
        return self._revisions.get(name) or self._revisions[self.revision()]

    def _run(self, revision: Revision, n: int | None) -> Studied:
        script, seconds, runner = (
            revision.script,
            self._options.seconds,
            undisturbed(self._options.runner),
        )
        run = partial(run_once, script, revision.launch, n, seconds, runner, revision.check)
        return self._job(revision, (script.revision, n), lambda: Studied(run()))

    def _run_case(self, revision: Revision) -> Studied:
        """On the input that was named, else on the case that fails, else on the usual one."""
        script, options = revision.script, self._options
        entry = catalog.find(options.problem or "")
        cases = () if options.input else self._judge(revision).cases
        cases = cases or (entry.problem.read(options.input or entry.texts["input"]),)
        launch = Launch("unknown") if options.calls_itself else launch_of(script, entry, cases)
        case = Case(entry, cases[-1], launch)
        run = partial(
            run_case, script, case, options.seconds, undisturbed(options.runner), revision.check
        )
        return self._job(revision, (script.revision, "case"), lambda: Studied(run(), case))

    def _judge(self, revision: Revision, size: int | None = None) -> Verdict:
        size = (size or self._options.n) if self._options.resizes else None
        work = partial(judge, revision.script, self._judging(revision), revision.check, size)
        return self._job(revision, (revision.script.revision, "verdict", size), work)

    def _judging(self, revision: Revision) -> Options:
        """The size that the command named is the one to show, and not the only one to judge."""
        return replace(self._options, n=None if self._options.resizes else revision.launch.own_n)

    def _job(self, revision: Revision, key: Hashable, work: Callable[[], T]) -> T:
        if revision.superseded and not self._jobs.has(key):
            raise Superseded
        return self._jobs.result(key, work)


def _steps_in(result: object) -> int:
    return result.run.history.trace.steps if isinstance(result, Studied) else 0
