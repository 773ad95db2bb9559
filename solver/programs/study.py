"""From a script to what is known of it: one run, or a verdict on a few."""

import gc
from collections.abc import Callable
from dataclasses import dataclass

from ..errors import BadRequest
from ..judging.cases import check_cases
from ..judging.verdict import Verdict, check
from ..problems import catalog
from ..problems.problem import Arguments
from ..problems.queens.boards.readers import Board
from ..problems.queens.boards.survey import survey
from ..problems.queens.history import BoardHistory
from ..problems.queens.launch import Launch, plan
from ..problems.queens.sized_trace import trace_at
from ..tracing.child_runner import run_in_child
from ..tracing.records import USUAL_SECONDS
from ..tracing.runner import Interrupted, Runner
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
    strict: bool = False  # as in `causes.locate`
    problem: str | None = None  # whose function the file defines
    input: str | None = None
    calls_itself: bool = False  # the file runs that input by itself


@dataclass(frozen=True)
class Case:
    """A program at work on one input of a problem."""

    entry: catalog.Entry
    arguments: Arguments
    launch: Launch
    variant: str | None = None  # of the problem's own solutions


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


def run_case(
    script: Script,
    case: Case,
    seconds: float,
    runner: Runner,
    cancelled: Callable[[], bool] = lambda: False,
) -> Run:
    has_board = case.entry.texts.get("board", False)
    trace = trace_at(
        script, case.launch, case.arguments[0] if has_board else None, seconds, runner, cancelled
    )
    boards = survey(trace) if has_board else []
    return Run(BoardHistory(trace, next(iter(boards), None)), boards)


def undisturbed(run: Callable[[], Run]) -> Run:
    """A run that something else cut short says nothing of the program, so it is tried again."""
    for _ in range(2):
        try:
            made = run()
        except Interrupted as error:
            cause = str(error)
        else:
            if not made.history.trace.ending.from_outside:
                return made
            cause = "its process was killed"
    raise BadRequest(f"the program could not be run just now ({cause}); reload to try again")


def judge(
    script: Script, options: Options, cancelled: Callable[[], bool] = lambda: False
) -> Verdict:
    if options.problem:
        problem = catalog.find(options.problem).problem
        return check_cases(
            script, problem, options.seconds, lambda job: options.runner(job, cancelled)
        )
    launch = plan(script.tree, options.call, script.text)

    def history_at(n: int | None) -> BoardHistory:
        return run_once(script, launch, n, options.seconds, options.runner).history

    return check(launch, options.n, history_at, options.strict)
