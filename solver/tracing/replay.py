"""A program's calls and their variables, rebuilt step by step from its trace."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from .records import CALL, LINE, RESUME, YIELD, RawStep, Value
from .run import Trace


@dataclass(slots=True, eq=False)
class Frame:
    function: int
    step: int  # where it first began
    line: int
    vars: dict[str, Value]
    given: dict[str, Value] = field(default_factory=dict)  # its variables when it began or resumed


class Replay:
    def __init__(self) -> None:
        self.step = 0
        self.stack = [Frame(0, 0, 0, {})]  # the file itself is always at the bottom
        self.open = self.stack[:]  # with the generators that are suspended
        self.frame = self.stack[0]  # the one that this step belongs to
        self.ran = 0  # the line that this frame has just finished, if any

    def over(self, trace: Trace) -> Iterator[RawStep]:
        """Each step, after it has been applied."""
        for raw in trace.raw_steps():
            self.apply(raw)
            yield raw

    def apply(self, raw: RawStep) -> None:
        kind, line, changes, more = raw
        self.step += 1
        stack = self.stack
        if kind == CALL:
            stack.append(Frame(more, self.step, 0, {}))
            self.open.append(stack[-1])
        elif kind == RESUME:
            known = (frame for frame in reversed(self.open) if frame.step == more[1])
            stack.append(next(known, None) or Frame(more[0], more[1], 0, {}))
        frame = self.frame = stack[-1]
        self.ran = frame.line if kind != RESUME else 0
        frame.line = line or frame.line
        if changes:
            for depth, name, value in changes:
                stack[depth].vars[name] = value
        if kind in (CALL, RESUME):
            frame.given = frame.vars.copy()
        elif kind != LINE:
            stack.pop()
            if kind != YIELD and self.open[-1] is frame:
                self.open.pop()
            elif kind != YIELD and frame in self.open:
                self.open.remove(frame)

    def copy(self) -> "Replay":
        """One that can go on by itself. It forgets the suspended generators."""
        other = Replay()
        other.step = self.step
        other.stack = [replace(frame, vars=frame.vars.copy()) for frame in self.stack]
        other.open = other.stack[:]
        return other
