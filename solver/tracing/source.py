"""A released name, at its old place. Nothing in the project itself uses this module."""

from collections.abc import Sequence
from dataclasses import replace

from ..problems.queens.boards.readers import Board
from ..problems.queens.drawing import run_of
from ..problems.queens.history import BoardHistory
from ..problems.queens.signs import names_queens
from ..programs import source


class ProgramSource(source.ProgramSource):
    """Adapts the result of `study.run_once` as a source for the player."""

    def __init__(
        self,
        story: BoardHistory,
        boards: list[Board],
        drawn: Sequence[str] | None = None,
        usual_size: int | None = None,
        case: None = None,  # released, though only internal code could give it another value
    ) -> None:
        script, run = story.trace.script, run_of(story, boards)
        about_queens = bool(boards) or names_queens(script.tree, script.text)
        run = replace(
            run, choice=run.choice._replace(usual_size=usual_size), about_queens=about_queens
        )
        super().__init__(run, drawn)
