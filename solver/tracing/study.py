"""From a script to what is known of it: the story of one run, or a verdict on a few."""

from dataclasses import dataclass

from .boards.readers import Board
from .boards.survey import survey
from .checking.verdict import Verdict, check
from .launch import Launch, plan
from .records import USUAL_SECONDS
from .run import run
from .script import Script
from .story import Story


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
