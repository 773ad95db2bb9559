"""Prediction questions about any traced program, made from its real steps.

A *moment* is a step with the stack at it, and the steps that follow. A kind makes its question for
a moment, or gives None where it does not apply.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import chain, islice, zip_longest

from ..aliases import Json
from ..replies import Answer
from ..stepping.source import Source
from .question import Question

LOOK_AHEAD = 120  # steps; an answer that lies further off is too hard to work out
LONGEST_VALUE = 26
MOST_CHOICES = 4


@dataclass(frozen=True)
class Moment:
    event: Json
    stack: list[Json]
    calls: int
    after: list[Json]
    before: list[Json]
    opening: Callable[[int], list[Json]]  # the first steps of the call that began at a step

    @property
    def titles(self) -> list[str]:
        """Return the titles of the nearby calls, the nearest first."""
        nearby = chain.from_iterable(zip_longest(self.before[::-1], self.after))
        return [event["title"] for event in nearby if event and _begins_node(event)]

    @property
    def chosen(self) -> str:
        """Return the name of the list that holds the choices, if there is one."""
        edits = (edit for event in self.before + self.after for edit in event.get("edits", ()))
        return next(
            (edit["name"] for edit in edits if edit.get("role") in ("choose", "unchoose")), ""
        )

    @property
    def nodes(self) -> list[Json]:
        return [frame for frame in self.stack[1:] if not frame["helper"]]

    @property
    def will_return(self) -> bool:
        """Return whether the next step ends a call that another call of the tree waits for."""
        return bool(self.after) and _ends_node(self.after[0]) and len(self.nodes) > 1


def returns(at: Moment) -> Question | None:
    if not _begins_node(at.event):
        return None
    depth, inner, innermost = 0, [], None
    for ahead, event in enumerate(at.after, 1):
        depth += _begins_node(event) - _ends_node(event)
        if _ends_node(event) and innermost is None:
            innermost = event["value"]
        if _ends_node(event) and depth == 0:
            inner.append(event["value"])
        if depth < 0:
            right = event["value"]
            if right == "None" or len(right) > LONGEST_VALUE or "how" in event:
                return None
            choices = _choices(
                right, [*inner[::-1], *filter(None, [innermost]), *_near(right), "None"]
            )
            # A call that passes True or False on does just that, and rightly.
            myths = (
                {innermost: "returns"}
                if inner and innermost and right not in ("True", "False")
                else {}
            )
            values = {"call": at.event["title"]}
            return Question(
                "value",
                right,
                values,
                {"value": right},
                choices,
                ahead,
                bool(inner),
                myth=_by(myths),
            )
    return None


def next_call(at: Moment) -> Question | None:
    if not (_begins_node(at.event) or _ends_node(at.event)) or not at.nodes:
        return None
    following = ((ahead, event) for ahead, event in enumerate(at.after, 1) if _begins_node(event))
    ahead, event = next(following, (0, {}))
    if not event:
        return None
    right, running = event["title"], at.nodes[-1]
    made = at.opening(running["step"])[1:] if _ends_node(at.event) else []
    first = next((event["title"] for event in made if _begins_node(event)), None)
    choices = _choices(right, [*filter(None, [first]), running["title"], *at.titles])
    if len(choices) < 3:
        return None
    because = {"next": right, "caller": event["caller"]}
    myth = _by({first: "next-call"} if first else {})
    return Question(
        "value", right, {"call": running["title"]}, because, choices, ahead, bool(first), myth=myth
    )


def in_caller(at: Moment) -> Question | None:
    if not at.will_return or "still" not in at.after[0]:
        return None
    name, right = at.after[0]["still"]
    own = str(at.nodes[-1]["vars"].get(name, right))
    choices = _choices(right, [own, *_near(right)])
    if len(choices) < 2:
        return None
    values = {"call": at.nodes[-1]["title"], "name": name}
    because = {"caller": at.nodes[-2]["title"], "value": right}
    return Question(
        "value",
        right,
        values,
        because,
        choices,
        telling=own != right,
        myth=_by({own: "in-caller"}),
    )


def line_after(at: Moment) -> Question | None:
    if not _ends_node(at.event) or not at.after or not at.nodes or at.stack[-1]["helper"]:
        return None
    caller = at.nodes[-1]
    # Where the call was part of a longer line, that line goes on, and there is no next to ask for.
    if at.after[0]["type"] != "line":
        return None
    line = at.after[0]["line"]
    values = {"call": at.event["title"], "caller": caller["title"], "gave": at.event["value"]}
    top = at.opening(caller["step"])[0]["line"]
    myths = {top: "line-after", top + 1: "line-after"}
    return Question("line", line, values, {"line": line, "waited": caller["line"]}, myth=_by(myths))


def list_after(at: Moment) -> Question | None:
    if not at.will_return or "edits" in at.after[0]:
        return None
    held = next(
        (str(frame["vars"][at.chosen]) for frame in at.stack if at.chosen in frame["vars"]), ""
    )
    if not held.startswith("[") or held == "[]" or len(held) > LONGEST_VALUE:
        return None
    # The last entry may be a list itself.
    cut = held.rfind(", [") if held.endswith("]]") else held.rfind(", ")
    undone = held[:cut] + "]" if cut > 0 else "[]"
    values = {"call": at.nodes[-1]["title"], "name": at.chosen}
    because = {"caller": at.nodes[-2]["title"], "value": held}
    choices = _choices(held, [undone, "[]", "None"])
    return Question(
        "value",
        held,
        values,
        because,
        choices,
        telling=cut > 0,
        myth=_by({undone: "list-after"}),
    )


def stack_depth(at: Moment) -> Question | None:
    count = len(at.nodes)
    if not (_begins_node(at.event) or _ends_node(at.event)) or count in (0, at.calls) or count > 9:
        return None
    choices: list[int | str] = [*sorted({*range(max(1, count - 2), count + 2), at.calls})]
    because = {"count": count, "returned": at.calls - count}
    myth = _by({at.calls: "stack-depth"})
    return Question("choice", count, {"calls": at.calls}, because, choices, 0, count > 1, myth=myth)


KINDS: dict[str, Callable[[Moment], Question | None]] = {
    kind.__name__.replace("_", "-"): kind
    for kind in (returns, next_call, in_caller, line_after, list_after, stack_depth)
}


def moments(source: Source, start: int, count: int) -> Iterator[Moment]:
    """Yield the moments from step `start` on. No moment depends on where they start."""
    first = max(0, start - 1 - LOOK_AHEAD)
    chunk: Json = {**source.steps(first, start - first + count + LOOK_AHEAD, True)}
    events, calls, stack = chunk["events"], chunk["state"]["calls"], chunk["state"]["stack"]
    seen = []
    for event in events:
        stack = _after(stack, event)
        calls += _begins_node(event)
        seen.append((stack, calls))

    @cache
    def opening(step: int) -> list[Json]:
        return [{**event} for event in source.steps(step - 1, LOOK_AHEAD, True)["events"]]

    for at, event in enumerate(events):
        if start <= event["step"] < start + count:
            after, before = (
                events[at + 1 : at + 1 + LOOK_AHEAD],
                events[max(0, at - LOOK_AHEAD) : at],
            )
            yield Moment(event, *seen[at], after, before, opening)


def _after(stack: list[Json], event: Json) -> list[Json]:
    """Return a new stack with the event applied, and note in the event whose call it is."""
    stack = stack[:]
    if event["type"] == "call":
        event["caller"] = stack[-1]["title"]
        stack.append(event | {"step": event.get("past", event)["step"]})
    changed = {**event.get("outer", {}), len(stack) - 1: event.get("vars", {})}
    for place, variables in changed.items():
        stack[place] = stack[place] | {"vars": stack[place]["vars"] | variables}
    stack[-1]["line"] = event.get("line", 0)
    if event["type"] == "return":
        event["title"] = stack.pop()["title"]
    return stack


def _begins_node(event: Json) -> bool:
    return event["type"] == "call" and not event["helper"] and "how" not in event


def _ends_node(event: Json) -> bool:
    return event["type"] == "return" and not event["helper"] and event.get("how") != "yield"


def _near(value: str) -> list[str]:
    if value in ("True", "False"):
        return ["True", "False"]
    if not value.lstrip("-").isdigit():
        return []
    return [str(other) for by in (1, -1, 2) if (other := int(value) + by) >= min(0, int(value))]


def _choices(right: str, others: Iterable[str]) -> list[int | str]:
    """Return the right answer and some others, in an order that does not reveal which it is."""
    short = (
        value
        for value in dict.fromkeys([right, *others])
        if value == right or len(value) <= LONGEST_VALUE
    )
    return [*sorted(islice(short, MOST_CHOICES), key=lambda value: (len(value), value))]


def _by(
    myths: dict[Answer, str] | dict[str, str] | dict[int, str],
) -> Callable[[Answer], str | None]:
    return lambda answer: next((myth for shown, myth in myths.items() if shown == answer), None)
