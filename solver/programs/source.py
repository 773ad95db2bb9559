"""A traced program as a source for the player."""

from collections.abc import Sequence

from ..errors import BadRequest
from ..highlight import highlight
from ..messages import Find, Json
from ..problems.queens.boards.readers import Board
from ..problems.queens.history import BoardHistory
from ..stepping.source import MOST_TICKS, density
from ..tracing import landmarks
from ..tracing.captions import Captions
from ..tracing.drawings import Drawings
from ..tracing.inspector import Inspector
from ..tracing.moves import landing
from ..words import ending_of, launch_of
from .study import Case

MOST_VARIABLES = 60  # that are offered for drawing


class ProgramSource:
    def __init__(
        self,
        story: BoardHistory,  # its released name
        boards: list[Board],
        drawn: Sequence[str] | None = None,
        usual_size: int | None = None,
        case: Case | None = None,
    ) -> None:
        """`drawn` are the variables that the user has picked. A board needs no others."""
        self._history = history = story
        self._trace, self._outline = history.trace, history.outline
        self._boards = boards
        self._usual_size = usual_size
        self._captions = Captions(self._outline)
        self._case = case
        find_scene = case and case.entry.problem.scene
        self._scene = find_scene(case.arguments, self._outline) if case and find_scene else None
        taken = self._scene.variables if self._scene else ()
        self._drawings = Drawings(self._outline, () if history.board else drawn, taken)
        results = self._drawings.results
        self._landmarks = history if history.board else landmarks.of_choices(self._outline, results)
        self._inspector = Inspector(
            self._outline, self._landmarks, self._captions, self._drawings, self._scene
        )

    def describe(self) -> Json:
        trace, outline, board = self._trace, self._outline, self._history.board
        code = highlight(
            trace.script.text, "javascript" if trace.script.is_javascript else "python"
        )
        about_queens = not self._case and (bool(board) or trace.says_queens)
        return {
            "kind": "program",
            "algorithm": "",
            "n": self._history.n,
            "name": trace.script.name,
            "marks": False,
            "code": code,
            "mainLines": len(code),
            "lines": {},
            "stops": {line: [line] for line in set(outline.lines) if line},
            "tables": [],
            "wholeTree": False,
            "families": False,
            "problem": self._problem(),
            "scene": self._scene and self._scene.about,
            "roles": outline.roles,
            "drawn": self._drawings.describe(),
            "counters": [
                "calls",
                *(
                    f"{kind}s"
                    for kind in ("backtrack", "solution")
                    if board or self._landmarks.steps_of[kind]
                ),
            ],
            "calls": {
                "whole": self._inspector.tree.whole(),
                "first": self._inspector.tree.first(),
                "count": len(outline.calls),
                "repeats": self._captions.repeats,
                "names": len({trace.functions[node.function][0] for node in outline.nodes.values()})
                - 1,
                "cached": trace.facts.cached,
            },
            "run": {
                "queens": about_queens,
                "size": trace.n,
                "usualSize": self._usual_size,
                "resizable": trace.launch.takes_n or bool(trace.launch.literal),
                "launch": launch_of(trace, about_queens),
                "ending": ending_of(trace),
                "failed": trace.ending.cause not in ("done", "exit"),
                "line": trace.ending.line,
                "cut": trace.cut,
                "nothing": trace.spelling.nothing,
                "boards": [one.name for one in self._boards],
                "board": board and board.name,
                "transposed": bool(board and board.transposed),
                "variables": [] if board else [*outline.variables][:MOST_VARIABLES],
            },
        }

    def _problem(self) -> Json | None:
        if not (case := self._case):
            return None
        return {
            "name": case.entry.name,
            "input": case.entry.problem.write(case.arguments),
            "variant": case.variant,
        }

    def steps(self, start: int, count: int, detail: bool) -> Json:
        start = min(start, self._trace.steps)
        chunk = self._inspector.chunk(start, count, self._trace.script.name)
        chunk["state"]["squares"] = self._history.squares_at(start)
        return dict(chunk)

    def overview(self) -> Json:
        last, ticks = self._trace.steps, self._landmarks.steps_of["solution"]
        calls = len(self._outline.calls)
        overview: Json = {"steps": last, "calls": calls, "tries": 0, "solutions": len(ticks)}
        if len(ticks) <= MOST_TICKS:
            return overview | {"ticks": ticks}
        return overview | {"density": density(((step, 1) for step in ticks), last)}

    def find(self, request: Find) -> int | None:
        found = [landing(self._outline, self._landmarks, request)]
        if request.move == "breakpoint":
            found.append(self._history.next_landing(request.start, request.squares))
        return min(filter(None, found), default=None)

    def branches(self, step: int, whole: bool) -> list[Json]:
        if whole or step not in self._outline.nodes:
            raise BadRequest("a program's branches are sent one call at a time, by its first step")
        return [*map(dict, self._inspector.tree.past(step, self._trace.steps)["done"])]

    def solutions(self, first: int, count: int) -> list[Json]:
        steps = self._landmarks.steps_of["solution"][first - 1 : first - 1 + count]
        return [
            {
                "number": number,
                "step": step,
                "queens": [col for _, col in sorted(self._history.queens_at(step))],
            }
            for number, step in enumerate(steps, first)
        ]
