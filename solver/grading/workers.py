"""Marks submissions on all cores. A worker that is killed costs at most the file that it had."""

import contextlib
import multiprocessing
import os
import signal
import sys
from collections import Counter, deque
from collections.abc import Iterator, Sequence
from dataclasses import replace
from multiprocessing.connection import wait
from pathlib import Path
from typing import Any

from ..judging.verdict import Verdict
from ..phrases import say
from ..programs.options import Options
from ..tracing.fork_runner import run_in_fork
from .mark import Mark, Task, mark

MOST_TRIES = 2


class Workers(contextlib.AbstractContextManager["Workers"]):
    def __init__(self, options: Options, scratch: Path) -> None:
        self._options = replace(options, runner=run_in_fork) if sys.platform == "linux" else options
        self._scratch = scratch
        self._processes: dict[Any, Any] = {}  # by their connection

    def __exit__(self, *error: object) -> None:
        for line in [*self._processes]:
            self._end(line)

    def marks(self, tasks: Sequence[Task]) -> Iterator[Mark]:
        """Yield the mark of each task, in their order."""
        waiting, idle = deque(range(len(tasks))), [*self._processes]
        busy: dict[Any, int] = {}
        done, tries = dict[int, Mark](), Counter[int]()
        for wanted in range(len(tasks)):
            while wanted not in done:
                while waiting and len(busy) < (os.cpu_count() or 1):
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
        process = context.Process(
            target=_serve, args=(theirs, self._options, self._scratch), daemon=True
        )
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
        process.kill()
        process.join()
        line.close()


def _serve(line: Any, options: Options, scratch: Path) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Windows does not hand that on
    with contextlib.suppress(EOFError, OSError):
        while True:
            line.send(mark(options, scratch, line.recv()))


def _lost(task: Task) -> Mark:
    verdict = Verdict("unknown", [say("grading.killed")], reason="killed")
    return Mark(task.submission.name, task.submission.student, verdict)
