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
    leaves = [one for one in first.walk() if not one.children and one is not first]
    titles = [one.title for one in first.children]
    others = [one for one in leaves[::-1] if one.title not in titles]
    # A call that has overshot to a negative number is no case that a student would think of.
    smallest = min(others, key=lambda one: "-" in one.arguments, default=None)
    # Where the answer is only handed up, the questions would teach nothing.
    if not smallest or all(one.value == first.value for one in first.walk()):
        return []
    asked = [
        ("smallest", smallest),
        *(("smaller", one) for one in first.children),
        ("whole", first),
    ]
    if len(first.children) > MOST_SMALLER:
        return []
    if not all(can_be_typed(one.value) and one.name == first.name for _, one in asked):
        return []
    texts = {id(one): f"{one.name}({arguments_of(source, one)})" for _, one in asked}
    if any("…" in one for one in texts.values()):
        return []
    return [{"kind": kind, "call": texts[id(one)], "right": one.value} for kind, one in asked]
