"""A program that the server offers. Its runs happen in the background, and the latest are kept."""

import threading
from collections.abc import Callable
from dataclasses import replace

from ..errors import wait_for
from .checking.verdict import Verdict, check
from .jobs import Jobs
from .launch import Launch, plan
from .script import Script
from .source import ProgramSource
from .story import Story
from .study import Options, Run, run_once

USUAL_N = 4  # small enough to follow line by line
MOST_REVISIONS = 8
MOST_STEPS_KEPT = 1_500_000


class Exhibit:
    def __init__(self, load: Callable[[], Script], options: Options) -> None:
        self._load = load
        self._options = options
        self._scripts: dict[str, tuple[Script, Launch]] = {}  # the last few, by revision
        self._jobs = Jobs(_steps_in, MOST_STEPS_KEPT)
        self._lock = threading.Lock()

    def revision(self) -> str:
        """Reads the program again, and names its text."""
        script = self._load()
        with self._lock:
            known = self._scripts.pop(script.revision, None)
            launch = known[1] if known else plan(script.tree, self._options.call)
            self._scripts[script.revision] = script, launch
            if len(self._scripts) > MOST_REVISIONS:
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
            story = self._jobs.result(
                (trace, board), lambda: Run(Story(trace, board), first.boards)
            ).story
        return ProgramSource(story, first.boards)

    def verdict(self, revision: str) -> Verdict:
        script, launch = self._script(revision)

        def story_at(n: int | None) -> Story:
            return wait_for(lambda: self._run(script, launch, n)).story

        return self._jobs.result(script.revision, lambda: check(launch, None, story_at))

    def _script(self, revision: str) -> tuple[Script, Launch]:
        """The latest, for a revision that is not known."""
        return self._scripts.get(revision) or self._scripts[self.revision()]

    def _run(self, script: Script, launch: Launch, n: int | None) -> Run:
        seconds = self._options.seconds
        return self._jobs.result((script.revision, n), lambda: run_once(script, launch, n, seconds))


def _steps_in(result: object) -> int:
    return result.story.trace.steps if isinstance(result, Run) else 0
