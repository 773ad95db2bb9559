"""A traced program as a source for the player."""

from itertools import islice

from ..errors import BadRequest
from ..highlight import highlight
from ..messages import Find, Json
from ..stepping.source import MOST_TICKS, density
from .boards.readers import Board
from .boards.shapes import Queens
from .inspector import Inspector
from .moves import landing
from .story import Story
from .words import ending_of, launch_of


class ProgramSource:
    def __init__(self, story: Story, boards: list[Board]) -> None:
        self._story = story
        self._trace = story.trace
        self._boards = boards
        self._inspector = Inspector(story)

    def describe(self) -> Json:
        trace, board = self._trace, self._story.board
        code = highlight(trace.script.text)
        return {
            "kind": "program",
            "algorithm": "",
            "n": self._story.n,
            "name": trace.script.name,
            "marks": False,
            "code": code,
            "mainLines": len(code),
            "lines": {},
            "stops": {line: [line] for line in set(self._story.lines) if line},
            "tables": [],
            "wholeTree": False,
            "families": False,
            "run": {
                "size": trace.n,
                "resizable": trace.launch.takes_n or bool(trace.launch.literal),
                "launch": launch_of(trace),
                "ending": ending_of(trace),
                "failed": trace.ending.cause not in ("done", "exit"),
                "line": trace.ending.line,
                "cut": trace.cut,
                "boards": [one.name for one in self._boards],
                "board": board and board.name,
                "transposed": bool(board and board.transposed),
            },
        }

    def steps(self, start: int, count: int, detail: bool) -> Json:
        start = min(start, self._trace.steps)
        replay, chunk = self._story.keyframe(start)
        raws = self._trace.raw_steps(chunk)
        for raw in islice(raws, start - replay.step):
            replay.apply(raw)
        return {
            "state": self._inspector.state(replay),
            "events": [*islice(self._inspector.events(replay, raws), count)],
        }

    def overview(self) -> Json:
        last, ticks = self._trace.steps, self._story.steps_of["solution"]
        calls = self._story.count("call", last)
        overview: Json = {"steps": last, "calls": calls, "tries": 0, "solutions": len(ticks)}
        if len(ticks) <= MOST_TICKS:
            return overview | {"ticks": ticks}
        return overview | {"density": density(((step, 1) for step in ticks), last)}

    def find(self, request: Find) -> int | None:
        return landing(self._story, request)

    def branches(self, step: int, whole: bool) -> list[Json]:
        if whole or step not in self._story.nodes:
            raise BadRequest("a program's branches are sent one call at a time, by its first step")
        return self._inspector.done(self._story.nodes[step], self._trace.steps)

    def solutions(self, first: int, count: int) -> list[Json]:
        steps = self._story.steps_of["solution"][first - 1 : first - 1 + count]
        return [
            {"number": number, "step": step, "queens": _columns(self._story.queens_at(step))}
            for number, step in enumerate(steps, first)
        ]


def _columns(queens: Queens) -> list[int]:
    return [col for _, col in sorted(queens)]
