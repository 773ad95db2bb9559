"""One input of a problem, and the picture of a program that works on it."""

from dataclasses import dataclass, replace

from ..tracing.run import Run, plain_run
from ..tracing.script import Script
from ..tracing.trace import Trace
from .catalog import Entry
from .problem import Arguments


@dataclass(frozen=True)
class Case:
    entry: Entry
    arguments: Arguments
    variant: str | None = None  # of the problem's own solutions

    def draw(
        self, script: Script, trace: Trace, board: str | None = None, transpose: bool | None = None
    ) -> Run:
        """Return the run with the problem's board or scene, where the program's data fit one."""
        problem, arguments = self.entry.problem, self.arguments
        if problem.board:
            run = problem.board(script, trace, arguments, board, transpose)
        else:
            run = plain_run(script, trace)
        if problem.scene:
            run = replace(run, scene=problem.scene(arguments, run.outline))
        about = {
            "name": self.entry.name,
            "input": problem.write(arguments),
            "variant": self.variant,
        }
        return replace(run, problem=about)
