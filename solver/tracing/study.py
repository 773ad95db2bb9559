"""Released names, at their old place. Nothing in the project itself uses this module."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from ..programs.judges import judge
from ..programs.options import Options
from .child_runner import run_in_child
from .executor import Executor
from .runner import Runner
from .script import Script

if TYPE_CHECKING:
    from ..problems.queens.boards.readers import Board
    from ..problems.queens.history import BoardHistory
    from ..problems.queens.launch import Launch

__all__ = ["Options", "judge", "run_once"]


class Run(NamedTuple):
    history: "BoardHistory"  # with the best of the boards
    boards: list["Board"]

    @property
    def story(self) -> "BoardHistory":
        return self.history


def run_once(
    script: Script,
    launch: "Launch",
    n: int | None,
    seconds: float,
    runner: Runner = run_in_child,
    cancelled: Callable[[], bool] = lambda: False,
) -> Run:
    """Trace a program at one size. It has boards only if it is about queens."""
    from ..problems.queens.boards.survey import survey
    from ..problems.queens.history import BoardHistory
    from ..problems.queens.judge import AsQueens
    from ..problems.queens.recognition import is_about_queens
    from ..problems.queens.sized_trace import job_at, sized

    executor = Executor(runner, cancelled)
    about_queens = is_about_queens(
        script, launch, AsQueens(script, executor, seconds, launch).brief_run
    )
    trace = sized(executor.whole(script, job_at(script, launch, n, seconds)), script, launch, n)
    boards = survey(trace) if about_queens else []
    return Run(BoardHistory(trace, next(iter(boards), None)), boards)
