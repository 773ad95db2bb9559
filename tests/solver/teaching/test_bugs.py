"""The programs of Find the bug: what they print, their fixes, and where each first shows."""

from itertools import combinations

import pytest

from solver.errors import wait_for
from solver.judging.judges import judge
from solver.judging.options import ProgramOptions
from solver.messages import OfSource
from solver.position import clash
from solver.service.offered import offer_bug
from solver.teaching.bugs import every_bug
from solver.tracing.script import parse
from tests.support.facts import shipped

QUEENS = {number: bug for number, bug in every_bug().items() if "problem" not in bug}
OTHERS = [number for number in every_bug() if number not in QUEENS]


def mended(bug):
    lines = bug["code"].split("\n")
    if "fix" in bug:
        assert bug["fix"]["line"] in bug["guilty"]
        lines[bug["fix"]["line"] - 1] = bug["fix"]["text"]
    return bug | {"code": "\n".join(lines)}


def events_of(bug):
    program = offer_bug(bug)
    return wait_for(lambda: program.source(OfSource())).steps(0, 1000, True)["events"]


def printed(bug, capsys):
    exec(bug["code"], {})
    return capsys.readouterr().out.strip()


@pytest.mark.parametrize("number", every_bug())
def test_what_it_prints_is_among_its_choices_and_its_fix_changes_that(number, capsys):
    bug = every_bug()[number]
    outputs = [printed(one, capsys) for one in (bug, mended(bug))]
    assert set(outputs) <= set(bug["choices"])
    assert len(set(outputs)) == 1 + ("fix" in bug)
    assert bug.get("prints", outputs[1]) == outputs[1]


@pytest.mark.parametrize("number", QUEENS)
def test_a_mended_queens_program_is_correct(number):
    assert (
        judge(parse("fixed.py", mended(QUEENS[number])["code"]), ProgramOptions()).verdict
        == "correct"
    )


@pytest.mark.parametrize("number", [number for number, bug in QUEENS.items() if "fix" in bug])
def test_no_step_before_the_one_named_breaks_the_rules(number):
    program = offer_bug(QUEENS[number])
    verdict = wait_for(lambda: program.verdict(OfSource()))
    assert verdict.verdict == "wrong"
    assert verdict.step == {"2": 62, "8": 113, "9": 477}.get(number, verdict.step)
    for event in events_of(QUEENS[number])[: verdict.step - 1]:
        pairs = combinations(event.get("squares", ()), 2)
        assert not any(a[0] == b[0] or clash(*a[:2], *b[:2]) for a, b in pairs), event["step"]


@pytest.mark.parametrize("number", OTHERS)
def test_another_problems_bug_first_shows_where_it_parts_from_the_mended_one(number):
    bug = every_bug()[number]

    def seen(one):
        return [
            (event["step"], [event.get(name) for name in ("title", "value", "scene")])
            for event in events_of(one)
            if event["type"] != "line" or "scene" in event
        ]

    pairs = zip(seen(bug), seen(mended(bug)), strict=False)
    assert (
        next(step for (step, wrong), (_, right) in pairs if wrong != right) == bug["first"]["step"]
    )
    program = offer_bug(bug)
    scenes = [
        one.describe().get("scene")
        for one in (
            wait_for(lambda: program.source(OfSource())),
            shipped(bug["problem"], bug["input"]),
        )
    ]
    assert scenes[0] == scenes[1]


def test_a_wrongly_freed_square_is_where_the_marking_bug_first_shows():
    bug = every_bug()["5"]
    owners = [event.get("scene", {}).get("owners") for event in events_of(bug)]
    assert bug["first"]["step"] == 107
    before, after = [one for one in owners[:107] if one][-2:]
    assert (before[0][1], after[0][1]) == (0, -1)


def test_the_subsets_bug_names_the_call_that_its_step_shows():
    bug = every_bug()["13"]
    title = events_of(bug)[bug["first"]["step"] - 1]["title"]
    assert all(f"`{title}`" in bug["first"][language] for language in ("en", "zh"))
