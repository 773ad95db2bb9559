"""A teacher's own lesson files."""

import pytest

from solver.service.course import Course
from solver.teaching.course import every_lesson
from web.factory import create_app

GOOD = """title = "我的课"
problem = "subsets"

[[page]]
step = 9
zh = "第一页 <b>"

[[page]]
algorithm = "matrix"
n = 5
step = 3
en = "Second"
[page.question]
form = "choice"
choices = ["left", "right"]
prompt = "Which way?"
right = "left"
"""


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("我的 课.toml", "utf-8-sig"), ("03-我的 课.TOML", "utf-16"), ("我的 课.toml.txt", "utf-8")],
)
def test_a_file_as_windows_saves_it_is_a_lesson(tmp_path, name, encoding):
    (tmp_path / name).write_text(GOOD, encoding, newline="\r\n")
    first, second = Course(tmp_path).lessons()["我的 课"]["page"]
    assert (first["en"], first["problem"]) == ("第一页 <b>", "subsets")
    assert ("problem" in second, second["question"]["prompt"]["zh"]) == (False, "Which way?")
    client = create_app(course=Course(tmp_path)).test_client()
    assert "/lessons/%E6%88%91%E7%9A%84%20%E8%AF%BE" in client.get("/learn").text
    assert "第一页 <b>" not in client.get("/lessons/我的 课").text


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ('"Second"', "“Second”", "line 12, column 6: Invalid value; it has a curly quote"),
        (
            '"Second"',
            '"Second',
            "line 12, column 13: Illegal character '\\n'; a quote \" is missing",
        ),
        ('"Second"', "Second", "a text needs quotes"),
        ('"left", "right"', '"left"，"right"', "a full-width sign"),
        ('"Second"', '"C:\\mine"', "write a backslash as"),
        ("[[page]]", "[[pages]]", "and not [[pages]]"),
        ("[page.question]", "[[page.question]]", "with one bracket"),
        ('title = "我的课"', 'title = "a"\nlecture = True', "true or false, in small letters"),
        ('right = "left"', 'answer = "left"', "`answer` is not a field"),
        ("step = 9", 'labels = "owners"', "one of data, coordinates, sum, difference, none"),
        ("step = 9", 'panes = ["tree"]', "one of code, stack, order, tabs"),
        ('"choice"', '"choose"', "one of choice, value, square, squares"),
        ('"Which way?"', '{ cn = "哪边" }', "one of en, zh"),
        ('choices = ["left", "right"]', "", "its question needs `choices`"),
        ("step = 9", "stpe = 9", "page 1: there is no field `stpe`; did you mean `step`?"),
        ("step = 9", 'step = "9"', "page 1: Expected `int`, got `str` - at `step`"),
        ("step = 9", "step = 900", "page 1: there is no step 900: the last is 69"),
        (
            "step = 9",
            'step = 9\nask = "freed"',
            "page 1: step 9 has no question of the kind 'freed'",
        ),
        ("step = 9", 'input = "1,1"', "page 1: 1 is there twice"),
        ("step = 9", 'open = "//elsewhere"', "page 1: `open` must be an address"),
        ("n = 5", "n = 50", "page 2: n must be between 1 and 16"),
        ('right = "left"', 'right = "up"', "page 2: its question's `right`, 'up', is not among"),
        ('en = "Second"', "", "page 2: it has no text"),
        ('title = "我的课"', "", "missing required field `title`"),
    ],
)
def test_a_mistake_names_its_place_and_costs_only_its_lesson(tmp_path, old, new, said):
    (tmp_path / "good.toml").write_text(GOOD, "utf-8")
    (tmp_path / "bad.toml").write_text(GOOD.replace(old, new), "utf-8")
    course = Course(tmp_path)
    assert course.mistakes()["bad"].startswith("bad.toml: ")
    assert said in course.mistakes()["bad"]
    assert course.lessons().keys() - Course().lessons().keys() == {"good"}


def test_what_is_no_text_is_named_and_a_mended_file_is_read_again(tmp_path):
    course = Course(tmp_path)
    (tmp_path / "puzzle.toml").write_bytes(bytes(9))
    assert course.mistakes() == {"puzzle": "puzzle.toml: it is not text; save it as UTF-8"}
    assert course.lessons()["puzzle"] == every_lesson()["puzzle"]
    (tmp_path / "puzzle.toml").write_text(GOOD, "gbk")
    assert course.lessons()["puzzle"]["title"]["en"] == "我的课"


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("step = 9", "colour = 9", "page 1: `colour` is ignored; the fields here are algorithm,"),
        ("[page.question]", "[question]", "[question] is ignored; write [page.question]"),
        (
            'right = "left"',
            'right = "left"\nstep = 4',
            "page 2: `step` is ignored, since it stands below",
        ),
        (
            "step = 9",
            'open = "/write?problem=hanio"',
            "`open` names no problem; they are factorial,",
        ),
        ("step = 9", 'open = "/bugs/99"', "`open` names no bug; they are 1, 2, 3"),
        ("step = 9", "n = 5", "page 1: `n` is ignored, since the page plays a problem"),
        ("n = 5", 'input = "5"', "page 2: `input` is ignored, since the page names no `problem`"),
        ("step = 9", 'points = "tree"', "`points` is ignored; it must be one of code,"),
    ],
)
def test_a_slip_is_a_warning_and_its_lesson_still_loads(tmp_path, old, new, said):
    told = []
    course = Course(tmp_path, told.append)
    (tmp_path / "mine.toml").write_text(GOOD, "utf-8")
    assert (course.warnings(), told) == ([], [])
    (tmp_path / "mine.toml").write_text(GOOD.replace(old, new), "utf-8")
    [warning] = course.warnings()
    assert (warning.startswith("mine.toml: "), said in warning, "mine" in course.lessons()) == (
        True,
    ) * 3
    assert told == [f"Warning: {warning}"]


def test_notepads_suffix_is_a_warning_and_our_own_lessons_have_none(tmp_path):
    (tmp_path / "mine.toml.txt").write_text(GOOD, "utf-8")
    slips = [slip for lesson in Course(tmp_path).lessons().values() for slip in lesson["warnings"]]
    assert slips == [
        "mine.toml.txt: its name ends in .toml.txt, as Notepad saves it; take the .txt away"
    ]
