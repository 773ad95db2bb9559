"""From a script to what is known of it: one run, or a verdict on a few."""

import gc
from collections.abc import Callable
from dataclasses import dataclass

from ..judging.verdict import Verdict, check
from ..problems.queens.boards.readers import Board
from ..problems.queens.boards.survey import survey
from ..problems.queens.history import BoardHistory
from ..problems.queens.launch import Launch, plan
from ..problems.queens.sized_trace import trace_at
from ..tracing.child_runner import run_in_child
from ..tracing.records import USUAL_SECONDS
from ..tracing.runner import Runner
from ..tracing.script import Script

# A trace is millions of small tuples and no cycles. Looking for those took a third of the time.
gc.set_threshold(50_000)


@dataclass(frozen=True)
class Options:
    n: int | None = None
    call: str | None = None
    seconds: float = USUAL_SECONDS
    resizes: bool = True  # whether a page may choose another n
    runner: Runner = run_in_child


@dataclass(frozen=True)
class Run:
    history: BoardHistory  # with the best of the boards
    boards: list[Board]

    @property
    def story(self) -> BoardHistory:
        """The released name of `history`."""
        return self.history


def run_once(
    script: Script,
    launch: Launch,
    n: int | None,
    seconds: float,
    runner: Runner = run_in_child,
    cancelled: Callable[[], bool] = lambda: False,
) -> Run:
    trace = trace_at(script, launch, n, seconds, runner, cancelled)
    boards = survey(trace)
    return Run(BoardHistory(trace, next(iter(boards), None)), boards)


def judge(script: Script, options: Options) -> Verdict:
    launch = plan(script.tree, options.call, script.text)

    def history_at(n: int | None) -> BoardHistory:
        return run_once(script, launch, n, options.seconds, options.runner).history

    return check(launch, options.n, history_at)
