"""Reads the tree of calls of a short run, for questions whose answers a student types."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from ..stepping.source import Source

MOST_STEPS = 1500
LONGEST_ANSWER = 40  # characters


@dataclass
class CallNode:
    step: int
    title: str  # as in `fib(3)`
    square: str  # the column of the queen who led to it, on a board
    end: int = 0
    value: str | None = None
    children: list["CallNode"] = field(default_factory=list)

    @property
    def name(self) -> str:
        return self.title.partition("(")[0]

    @property
    def arguments(self) -> str:
        return self.title.partition("(")[2][:-1]

    def walk(self) -> Iterator["CallNode"]:
        yield self
        for child in self.children:
            yield from child.walk()


def calls_of(source: Source) -> list[CallNode]:
    """Return the outermost recursive calls, or none if the run is long or has generators."""
    if source.overview()["steps"] > MOST_STEPS:
        return []
    stack = [CallNode(0, "", "")]
    for event in source.steps(0, MOST_STEPS, True)["events"]:
        if event["type"] not in ("call", "return") or event["helper"]:
            continue
        if "how" in event:
            return []
        if event["type"] == "call":
            call = CallNode(event["step"], event["title"], event.get("label", ""))
            stack[-1].children.append(call)
            stack.append(call)
        else:
            ended = stack.pop()
            ended.end, ended.value = event["step"], event.get("value")
    return stack[0].children


def can_be_typed(text: str | None) -> bool:
    """Return whether a value is short, whole, and has only one natural spelling."""
    if not text or len(text) > LONGEST_ANSWER or re.search(r"[…{]|\.\d{4}", text):
        return False
    try:
        return ast.literal_eval(text) is not None
    except (ValueError, SyntaxError):
        return False


def arguments_of(source: Source, call: CallNode) -> str:
    """Return the value of each of a call's arguments, also where its title has only a name."""
    frame = source.steps(call.step, 0, True)["state"]["stack"][-1]
    values = frame["vars"] | frame.get("given", {})
    return ", ".join(str(values.get(parameter, "…")) for parameter in frame["parameters"])
