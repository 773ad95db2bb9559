"""Makes the three questions of Plan it first from the calls of an exercise's solution."""

from ..replies import PlanQuestion
from ..stepping.source import Source
from .run_calls import arguments_of, calls_of, can_be_typed

MOST_SMALLER = 3  # calls that the first one may make


def plan_of(source: Source) -> list[PlanQuestion]:
    """Return the smallest case, the smaller calls and the first call, each with its answer.

    There is none where a helper does the recursion, or an answer would be hard to type.
    """
    about, roots = source.describe(), calls_of(source)
    answer = about["run"]["answer"]
    if len(roots) != 1 or not answer or answer["call"].partition("(")[0] != roots[0].name:
        return []
    [first] = roots
    leaves = [call for call in first.walk() if not call.children and call is not first]
    titles = [child.title for child in first.children]
    others = [leaf for leaf in leaves[::-1] if leaf.title not in titles]
    # A call that has overshot to a negative number is no case that a student would think of.
    smallest = min(others, key=lambda call: "-" in call.arguments, default=None)
    # Where the answer is only handed up, the questions would teach nothing.
    if not smallest or all(call.value == first.value for call in first.walk()):
        return []
    asked = [
        ("smallest", smallest),
        *(("smaller", child) for child in first.children),
        ("whole", first),
    ]
    if len(first.children) > MOST_SMALLER:
        return []
    if not all(can_be_typed(call.value) and call.name == first.name for _, call in asked):
        return []
    texts = {id(call): f"{call.name}({arguments_of(source, call)})" for _, call in asked}
    if any("…" in text for text in texts.values()):
        return []
    return [{"kind": kind, "call": texts[id(call)], "right": call.value} for kind, call in asked]
