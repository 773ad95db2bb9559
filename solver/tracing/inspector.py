"""A replay as the player takes it: the state at one step, and the events after it."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

from ..messages import Json
from .boards.shapes import Queens, is_solution
from .records import CALL, LINE, RAISE, RESUME, RETURN, YIELD, RawStep, Value
from .replay import Frame, Replay
from .story import Node, Story
from .values import text_of, thaw

# The player cuts to the same, so that a jump shows what stepping does.
MOST_DONE = 40
MOST_OUTPUT = 4000

_TYPES = {LINE: "line", CALL: "call", RESUME: "call"}
_HOW = {RESUME: "resume", YIELD: "yield", RAISE: "raise"}


class Inspector:
    def __init__(self, story: Story) -> None:
        self._story = story
        self._trace = story.trace

    def state(self, replay: Replay) -> Json:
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

    def events(self, replay: Replay, raws: Iterator[RawStep]) -> Iterator[Json]:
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
            "done": self.done(node, step) if node else [],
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

    def done(self, parent: Node, step: int) -> list[Json]:
        finished = bisect_right(parent.children, step, key=lambda node: node.end)
        return [
            {"label": node.label, "step": node.step, "end": node.end}
            | {name: now - self._before(node)[name] for name, now in self._counts(node.end).items()}
            for node in parent.children[max(0, finished - MOST_DONE) : finished]
        ]


def _argument(name: str, value: Value | None) -> str:
    short = value is not None and isinstance(thaw(value), int | float) and len(text_of(value)) < 7
    return text_of(value) if short else name


def _squares(queens: Queens) -> list[list[int]]:
    return [[row, col, order] for order, (row, col) in enumerate(queens)]
