"""Puts the run of a queens program on a board."""

from dataclasses import replace

from ...aliases import Arguments
from ...replay.run import BoardChoice, Run
from ...tracing.script import Script
from ...tracing.trace import Trace
from .history import BoardHistory
from .marks import find_marks
from .sized_trace import Launch, SizedTrace, sized
from .survey import survey


def history_of(trace: SizedTrace) -> BoardHistory:
    """Return the moves on the trace's likeliest board, as the player would show them."""
    board = next(iter(survey(trace)), None)
    marks = find_marks(trace, board) if board and board.shape == "loop" else None
    return BoardHistory(trace, board, marks)


def draw(trace: SizedTrace, name: str | None, transpose: bool | None) -> Run:
    """Draw the named variable as the board, or the likeliest if that name has gone."""
    boards = survey(trace)
    board = next((board for board in boards if board.name == name), next(iter(boards), None))
    if board and transpose is not None:
        board = replace(board, transposed=transpose)
    marks = find_marks(trace, board) if board else None
    history = BoardHistory(trace, board, marks)
    choice = BoardChoice(
        size=trace.n,
        resizable=trace.launch.takes_n or bool(trace.launch.literal),
        names=tuple(found.name for found in boards),
        name=board.name if board else None,
        transposed=bool(board and board.transposed),
    )
    started, shown = trace.launch.phrase(trace.n), history if board else None
    return Run(trace.script, history.outline, started, scene=marks, board=shown, choice=choice)


def draw_case(
    script: Script, trace: Trace, arguments: Arguments, name: str | None, transpose: bool | None
) -> Run:
    """Draw a run of the queens exercise, whose argument is the size of the board."""
    return draw(sized(trace, script, Launch("unknown"), arguments[0]), name, transpose)
