"""The turtle: its moves against the standard library's, its marks, and what it refuses."""

import random
import sys
from importlib import import_module
from unittest.mock import MagicMock

import pytest

from solver.tracing.child.turtle.navigator import Navigator
from tests.support.pictures import DATA, pictures_of, source_for
from tests.support.programs import verdict_on, write


@pytest.fixture
def library(monkeypatch):
    """Its `TNavigator` needs no window, but its module imports Tk, which may be missing."""
    monkeypatch.setitem(
        sys.modules,
        "tkinter",
        MagicMock(Frame=type("Frame", (), {}), Tk=object, Canvas=type("Canvas", (), {})),
    )
    monkeypatch.delitem(sys.modules, "turtle", raising=False)
    yield import_module("turtle")
    del sys.modules["turtle"]


def move_of(chance):
    length, angle = chance.uniform(-90, 90), chance.uniform(-400, 400)
    return chance.choice(
        [
            *(
                (name, length)
                for name in ("forward", "fd", "backward", "back", "bk", "setx", "sety")
            ),
            *((name, angle) for name in ("left", "lt", "right", "rt", "setheading", "seth")),
            *((name, length, angle) for name in ("goto", "setpos", "setposition", "circle")),
            ("goto", (angle, length)),
            ("circle", length),
            ("circle", length, angle, 5),
            ("home",),
            ("radians",),
            ("degrees", chance.choice([360, 400])),
        ]
    )


@pytest.mark.parametrize("mode", ["standard", "logo"])
def test_positions_and_headings_are_the_librarys(library, mode):
    chance = random.Random(1)
    for _ in range(40):
        ours, theirs = Navigator(), library.TNavigator(mode)
        ours._is_logo = mode == "logo"
        ours.setheading(0)
        for name, *values in (move_of(chance) for _ in range(25)):
            getattr(ours, name)(*values)
            getattr(theirs, name)(*values)
            assert tuple(ours.pos()) == pytest.approx(tuple(theirs.pos()), abs=1e-6), name
            assert ours.distance(3, 4) == pytest.approx(theirs.distance(3, 4), abs=1e-6)
            full = theirs._fullcircle
            for ask in (lambda one: one.heading(), lambda one: one.towards(7, -2)):
                assert abs((ask(ours) - ask(theirs) + full / 2) % full - full / 2) < 1e-6, name


def test_it_has_every_name_of_the_library(library, tmp_path):
    wanted = sorted(set(library.__all__) - {"write_docstringdict", "settiltangle"})
    code = f"import turtle\nprint([one for one in {wanted} if not hasattr(turtle, one)])"
    source = source_for(code, tmp_path)
    assert source.steps(9, 0, True)["state"]["output"] == "[]\n"


def test_a_with_block_fills_as_in_python_3_14(tmp_path):
    code = "from turtle import *\nwith no_animation(), fill():\n    circle(9, steps=3)"
    marks = source_for(code, tmp_path).describe()["scene"]["marks"]
    assert [mark.get("kind", "line") for mark in marks] == ["fill", "line"]


def test_each_stroke_has_its_step_and_its_calls_colour():
    source = source_for("branches")
    marks = source.describe()["scene"]["marks"]
    events = [event for event, _ in pictures_of(source)]
    assert len(marks) == 30
    assert {events[mark["step"] - 1]["line"] for mark in marks} == {11, 17}
    assert [mark["depth"] for mark in marks[:6]] == [0, 1, 2, 3, 3, 3]
    assert pictures_of(source)[-1][1]["turtles"][0][2:] == (90, 0, 0)


def test_fills_have_the_programs_colours_and_lie_under_their_outlines():
    marks = source_for("sierpinski").describe()["scene"]["marks"]
    assert [one.get("kind") for one in marks[:5]] == ["fill", None, None, None, "fill"]
    assert [one["colour"] for one in marks if "kind" in one][:3] == ["gold", "lightblue", "navy"]


def test_colours_widths_and_clearing(tmp_path):
    code = """from turtle import *
colormode(255)
pencolor(255, 128, 0); pensize(10); forward(100)
clear()
color("red", "#00f"); dot(20); write("hi")
"""
    line, dot, text = source_for(code, tmp_path).describe()["scene"]["marks"]
    assert (line["colour"], line["step"], line["until"]) == ("#ff8000", 4, 5)
    assert dot["size"] == pytest.approx(2 * line["size"], abs=1)
    assert (dot["kind"], dot["colour"], text["text"]) == ("dot", "red", "hi")


def test_check_runs_it_and_says_what_is_not_supported(tmp_path):
    assert verdict_on(DATA / "branches.py").reason == "not-queens"
    verdict = verdict_on(write(tmp_path, "import turtle\nturtle.Screen().onkey(print, 'a')"))
    assert (verdict.verdict, verdict.line) == ("unknown", 2)
    assert "no `onkey`" in verdict.message() or "no onkey" in verdict.message()
    wrong = verdict_on(write(tmp_path, "import turtle\nturtle.Turtle().forwards(1)"))
    assert "'Turtle' object has no attribute 'forwards'" in wrong.message()
