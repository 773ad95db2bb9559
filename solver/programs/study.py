"""From a script to what is known of it: one run, or a verdict on a few."""

import gc
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from ..errors import BadRequest
from ..judging.cases import check_cases, find_function
from ..judging.mending.edit import Text
from ..judging.verdict import Verdict, check, check_output, required
from ..problems import catalog
from ..problems.problem import Arguments
from ..problems.queens.boards.readers import Board
from ..problems.queens.boards.survey import survey
from ..problems.queens.history import BoardHistory
from ..problems.queens.launch import Launch, plan
from ..problems.queens.sized_trace import job_at, trace_at
from ..tracing.child_runner import run_in_child
from ..tracing.records import USUAL_SECONDS
from ..tracing.runner import Interrupted, Job, Runner
from ..tracing.script import Script, read
from ..tracing.trace import Trace

# A trace is millions of small tuples and no cycles. Looking for those took a third of the time.
gc.set_threshold(50_000)
BRIEF_STEPS = 3_000  # enough to see what kind of program it is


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
    prints: str | None = None  # with that, all that it is judged by
    require: frozenset[str] = frozenset()  # `all`, `recursion`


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


def undisturbed(runner: Runner) -> Runner:
    """A run that something else cut short says nothing of the program, so it is tried again."""

    def run(job: Job, cancelled: Callable[[], bool]) -> Trace:
        for _ in range(2):
            try:
                trace = runner(job, cancelled)
            except Interrupted as error:
                cause = str(error)
            else:
                if not trace.ending.from_outside:
                    return trace
                cause = "its process was killed"
        raise BadRequest(f"the program could not be run just now ({cause}); reload to try again")

    return run


def launch_of(script: Script, entry: catalog.Entry, cases: tuple[Arguments, ...]) -> Launch:
    """Calls the problem's function on each."""
    function = find_function(script.tree, entry.problem)
    if not function:
        return Launch("unknown")
    calls = [entry.problem.call(one, function.name) for one in cases]
    return Launch(
        "unknown", calls[0] if len(calls) == 1 else f"[{', '.join(calls)}]", function.line
    )


def judge(
    script: Script,
    options: Options,
    cancelled: Callable[[], bool] = lambda: False,
    also: int | None = None,
) -> Verdict:
    """`also` is a size to try after the usual ones."""
    if "recursion" in options.require:  # a module beside it is not traced, so its text must tell
        helpers = (read(Path(path)) for path, _, _ in script.helpers)
        if any(Text(helper).recursive for helper in helpers):
            options = replace(options, require=options.require - {"recursion"})
    run = undisturbed(options.runner)
    if options.prints is not None:
        trace = trace_at(script, Launch("unknown"), None, options.seconds, run, cancelled)
        return check_output(trace, options.prints)
    if options.problem:
        return _judge_function(script, options, lambda job: run(job, cancelled))
    launch = plan(script.tree, options.call, script.text)

    def runs(n: int | None, how: str) -> BoardHistory:
        def runner(job: Job, cancelled: Callable[[], bool]) -> Trace:
            brief = replace(job, most_steps=BRIEF_STEPS, twice=how == "twice")
            return run(job if how == "whole" else brief, cancelled)

        return run_once(script, launch, n, options.seconds, runner, cancelled).history

    return check(launch, options.n, runs, options.strict, options.require, also)


def _judge_function(script: Script, options: Options, run: Callable[[Job], Trace]) -> Verdict:
    entry = catalog.find(options.problem or "")
    own = entry.problem.read(options.input) if options.input else None
    verdict = check_cases(script, entry.problem, options.seconds, run, own)
    if verdict.verdict != "correct" or "recursion" not in options.require:
        return verdict
    launch = launch_of(script, entry, (entry.problem.read(entry.texts["input"]),))
    # A cache that the file has filled by itself would hide its calls, so its text counts too.
    trace = run(replace(job_at(script, launch, None, options.seconds), most_steps=BRIEF_STEPS))
    recursed = bool(trace.recursive or (len(trace.functions) < 3 and Text(script).recursive))
    return required(verdict, options.require, {"all": True, "recursion": recursed})
