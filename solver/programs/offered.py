"""A program that the server offers. Its runs happen in the background, and the latest are kept."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from ..errors import BadRequest, wait_for
from ..judging.verdict import Verdict, check
from ..messages import OfSource
from ..problems.queens.history import BoardHistory
from ..problems.queens.launch import Launch, plan
from ..tracing.runner import Interrupted
from ..tracing.script import Script
from .jobs import Jobs, Superseded
from .source import ProgramSource
from .study import Options, Run, run_once

USUAL_N = 4  # small enough to follow line by line
MOST_REVISIONS = 8
MOST_STEPS_KEPT = 1_500_000
MOST_SOURCES = 4  # views of one run


@dataclass(eq=False)
class Revision:
    script: Script
    launch: Launch
    superseded: bool = False  # its finished runs still serve, but it starts and continues none


@dataclass
class Studied:
    run: Run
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
        revision = self._find(request.revision)
        usual = revision.launch.size(self._options.n, USUAL_N)
        size = request.size if self._options.resizes else None
        n = revision.launch.size(size, USUAL_N) if size else usual
        if revision.superseded and not self._jobs.has((revision.script.revision, n)):
            return self.source(OfSource(size=size, board=request.board, draw=request.draw))
        studied = self._run(revision, n)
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
            source = ProgramSource(studied.run.history, first.boards, request.draw, usual)
            studied.sources = dict(
                [*studied.sources.items(), (request.draw, source)][-MOST_SOURCES:]
            )
        return source

    def verdict(self, name: str) -> Verdict:
        revision = self._find(name)
        if revision.superseded and not self._jobs.has(revision.script.revision):
            return self.verdict("")

        def history_at(n: int | None) -> BoardHistory:
            return wait_for(lambda: self._run(revision, n)).run.history

        return self._jobs.result(
            revision.script.revision, lambda: check(revision.launch, None, history_at)
        )

    def _find(self, name: str) -> Revision:
        """The latest, for a revision that is not known."""
        return self._revisions.get(name) or self._revisions[self.revision()]

    def _run(self, revision: Revision, n: int | None) -> Studied:
        key = (revision.script.revision, n)
        if revision.superseded and not self._jobs.has(key):
            raise Superseded
        return self._jobs.result(key, lambda: Studied(self._run_undisturbed(revision, n)))

    def _run_undisturbed(self, revision: Revision, n: int | None) -> Run:
        """A run that something else cut short says nothing of the program, so it is tried again."""
        seconds, runner = self._options.seconds, self._options.runner
        for _ in range(2):
            try:
                run = run_once(
                    revision.script,
                    revision.launch,
                    n,
                    seconds,
                    runner,
                    lambda: revision.superseded,
                )
            except Interrupted as error:
                cause = str(error)
            else:
                if not run.history.trace.ending.from_outside:
                    return run
                cause = "its process was killed"
            if revision.superseded:
                raise Superseded
        raise BadRequest(f"the program could not be run just now ({cause}); reload to try again")


def _steps_in(result: object) -> int:
    return result.run.history.trace.steps if isinstance(result, Studied) else 0
