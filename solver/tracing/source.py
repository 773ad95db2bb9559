"""A traced program as a source for the player."""

from array import array
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import islice

from ..errors import BadRequest
from ..messages import Find
from ..program import Json
from ..source import DENSITY_BINS, MOST_TICKS
from .boards.readers import Board
from .boards.shapes import Queens, is_solution
from .records import CALL, LINE, RAISE, RESUME, RETURN, YIELD, RawStep, Value
from .replay import Frame, Replay
from .story import Node, Story
from .values import text_of, thaw
from .words import ending_of, launch_of

# The player cuts to the same, so that a jump shows what stepping does.
MOST_DONE = 40
MOST_OUTPUT = 4000

_TYPES = {LINE: "line", CALL: "call", RESUME: "call"}
_HOW = {RESUME: "resume", YIELD: "yield", RAISE: "raise"}


class ProgramSource:
    def __init__(self, story: Story, boards: list[Board]) -> None:
        self._story = story
        self._trace = story.trace
        self._boards = boards

    def describe(self) -> Json:
        from ..highlight import highlight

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
            "state": self._state(replay),
            "events": [*islice(self._events(replay, raws), count)],
        }

    def overview(self) -> Json:
        last, ticks = self._trace.steps, self._story.steps_of["solution"]
        calls = self._story.count("call", last)
        overview: Json = {"steps": last, "calls": calls, "tries": 0, "solutions": len(ticks)}
        if len(ticks) <= MOST_TICKS:
            return overview | {"ticks": ticks}
        density = [0] * DENSITY_BINS
        for step in ticks:
            density[(step - 1) * DENSITY_BINS // last] += 1
        return overview | {"density": density}

    def find(self, request: Find) -> int | None:
        story, last = self._story, self._trace.steps
        step = min(request.start, last)
        depth = story.levels[step] // 2 - story.levels[step] % 2
        found = story.steps_of[request.kind]
        match request.move:
            case "over":
                return _next(story.levels, {2 * depth, 2 * depth + 1}, step) or last
            case "out":
                return (_next(story.levels, {2 * depth + 1}, step) or last) if depth > 1 else None
            case "next":
                following = found[bisect_right(found, step) :][:1]
                return following[0] if following else last if request.kind == "solution" else None
            case "previous":
                return found[at - 1] if (at := bisect_left(found, step)) else None
        landings = (
            move.step
            for move in story.moves
            if move.step > step and move.kind == "place" and move.square in request.squares
        )
        hits = [next(landings, None), _next(story.lines, request.lines - {0}, step)]
        return min(filter(None, hits), default=None)

    def branches(self, step: int, whole: bool) -> list[Json]:
        if whole or step not in self._story.nodes:
            raise BadRequest("a program's branches are sent one call at a time, by its first step")
        return self._done(self._story.nodes[step], self._trace.steps)

    def solutions(self, first: int, count: int) -> list[Json]:
        steps = self._story.steps_of["solution"][first - 1 : first - 1 + count]
        return [
            {"number": number, "step": step, "queens": _columns(self._story.queens_at(step))}
            for number, step in enumerate(steps, first)
        ]

    def _state(self, replay: Replay) -> Json:
        story, step = self._story, replay.step
        printed = self._trace.printed
        shown = len(printed) if step == self._trace.steps else bisect_left(printed, (step + 1,))
        output = "".join(piece.text for piece in printed[max(0, shown - MOST_OUTPUT) : shown])
        return {
            "step": step,
            "squares": _squares(story.queens_at(step)),
            "stack": [self._frame(frame) | self._past(frame, step) for frame in replay.stack],
            "tables": {},
            "output": output[-MOST_OUTPUT:],
            "calls": story.count("call", step),
            "tries": 0,
            "backtracks": story.count("backtrack", step),
            "solutions": story.count("solution", step),
        }

    def _events(self, replay: Replay, raws: Iterator[RawStep]) -> Iterator[Json]:
        for raw in raws:
            replay.apply(raw)
            kind, line, changes, more = raw
            step, frame = replay.step, replay.frame
            event: Json = {"step": step, "type": _TYPES.get(kind, "return"), "line": line}
            if step == self._trace.steps:
                event = {"step": step, "type": "end"}
            own = len(replay.stack) - (kind <= RESUME)
            for depth, name, value in changes or ():
                if depth == own:
                    event.setdefault("vars", {})[name] = text_of(value)
                else:
                    event.setdefault("outer", {}).setdefault(depth, {})[name] = text_of(value)
            if kind in _HOW:
                event["how"] = _HOW[kind]
            if kind in (CALL, RESUME):
                event |= self._frame(frame) | {"past": self._past(frame, step)}
            elif kind in (RETURN, YIELD, RAISE):
                event["value"] = text_of(more)
            if step in self._output:
                event["output"] = self._output[step]
            yield event | self._board_change(step)

    def _board_change(self, step: int) -> Json:
        story = self._story
        move = story.move_at(step)
        if not move or move.step != step:
            return {}
        row, col = move.square
        change = {"change": move.kind, "row": row, "col": col, "squares": _squares(move.queens)}
        solved = story.count("solution", step) > story.count("solution", step - 1)
        return change | {"solved": True} if solved else change

    @cached_property
    def _output(self) -> dict[int, str]:
        pieces = defaultdict(list)
        for piece in self._trace.printed:
            pieces[min(piece.step, self._trace.steps)].append(piece.text)
        return {step: "".join(texts)[-MOST_OUTPUT:] for step, texts in pieces.items()}

    def _frame(self, frame: Frame) -> Json:
        node = self._story.nodes.get(frame.step)
        return {
            "title": self._title(frame),
            "label": node.label if node else "",
            "helper": not node,
            "line": frame.line,
            "vars": {name: text_of(value) for name, value in frame.vars.items()},
        }

    def _title(self, frame: Frame) -> str:
        """With the arguments that it was called with, whatever it has done to them since."""
        if not frame.function:
            return self._trace.script.name
        name, arguments = self._trace.functions[frame.function]
        shown = [_argument(one, frame.given.get(one)) for one in arguments if one != "self"]
        return f"{name}({', '.join(shown)})"

    def _past(self, frame: Frame, step: int) -> Json:
        node = self._story.nodes.get(frame.step)
        return {
            "step": frame.step,
            "before": self._before(node) if node else self._counts(frame.step - 1),
            "done": self._done(node, step) if node else [],
        }

    def _counts(self, step: int) -> dict[str, int]:
        count = self._story.count
        return {"calls": count("call", step), "solutions": count("solution", step)}

    def _before(self, node: Node) -> dict[str, int]:
        """A solution belongs to the call that finds it on the board, as in the algorithms."""
        counts = self._counts(node.step - 1)
        move = self._story.move_at(node.step)
        if move and move.step < node.step and is_solution(move.queens, self._story.n):
            counts["solutions"] -= 1
        return counts

    def _done(self, parent: Node, step: int) -> list[Json]:
        finished = bisect_right(parent.children, step, key=lambda node: node.end)
        return [
            {"label": node.label, "step": node.step, "end": node.end}
            | {name: now - self._before(node)[name] for name, now in self._counts(node.end).items()}
            for node in parent.children[max(0, finished - MOST_DONE) : finished]
        ]


def _next(values: "array[int]", wanted: set[int] | frozenset[int], step: int) -> int | None:
    nearest = len(values)
    for value in wanted:
        try:
            nearest = values.index(value, step + 1, nearest)
        except (ValueError, OverflowError):
            continue
    return nearest if nearest < len(values) else None


def _argument(name: str, value: Value | None) -> str:
    short = value is not None and isinstance(thaw(value), int | float) and len(text_of(value)) < 7
    return text_of(value) if short else name


def _squares(queens: Queens) -> list[list[int]]:
    return [[row, col, order] for order, (row, col) in enumerate(queens)]


def _columns(queens: Queens) -> list[int]:
    return [col for _, col in sorted(queens)]
