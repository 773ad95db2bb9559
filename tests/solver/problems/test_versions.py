"""A teacher's file can have versions, a short form of input and looser comparing, as ours do."""

import re

import pytest

from solver.errors import BadRequest, wait_for
from solver.messages import OfSource
from solver.service.shipped import ShippedRuns
from solver.teaching.problem_files import ProblemFiles, files_in
from tests.support.course import catalog_of, played, verdict_by
from tests.support.marking import laid_out
from tests.support.reference import ROOT

BLOCKS = re.findall(r"```python\n(.*?)```", (ROOT / "docs/problems.md").read_text("utf-8"), re.S)
PLAIN, SETTINGS = BLOCKS
PAIR = 'def pair(n):\n    """\n    >>> pair(1)\n    [1, [2]]\n    """\n    return [n, [n + 1]]\n'


@pytest.fixture(scope="module")
def catalog(tmp_path_factory):
    files = {
        "total.py": PLAIN + SETTINGS,
        "secret.py": PLAIN + SETTINGS + "HOMEWORK = True\n",
        "strict.py": PAIR,
        "loose.py": PAIR + "LOOSE = True\n",
    }
    return catalog_of(laid_out(tmp_path_factory.mktemp("problems"), files))


@pytest.mark.parametrize(("variant", "calls"), [(None, 4), ("rest", 4), ("halves", 5)])
def test_each_version_of_the_manuals_example_plays(catalog, variant, calls):
    runs, request = ShippedRuns(), OfSource(problem="total", variant=variant)
    source = wait_for(lambda: runs.source(request, lambda: True, catalog))
    state = source.steps(10**6, 0, True)["state"]
    assert (state["output"], state["calls"]) == ("8\n", calls)


def test_its_input_is_typed_in_the_short_form(catalog):
    assert played(catalog, "total", "5，6 7")[1] == "18\n"
    with pytest.raises(BadRequest, match="8"):
        played(catalog, "total", "1,2,3,4,5,6,7,8,9")


def test_a_homework_gives_students_no_version(catalog):
    problem = catalog.for_students().find("secret")
    assert "half" not in repr([problem.file, problem.texts, problem.code])


@pytest.mark.parametrize(
    ("code", "strict", "loose"),
    [
        ("def pair(n):\n    return n, (n + 1,)", "wrong", "correct"),
        ("def pair(n, seen=[]):\n    seen.append(n + 1)\n    return [n, seen]", "correct", "wrong"),
    ],
)
def test_loose_compares_by_value_and_calls_twice(catalog, code, strict, loose):
    verdicts = [verdict_by(catalog, name, code).verdict for name in ("strict", "loose")]
    assert verdicts == [strict, loose]


@pytest.mark.parametrize(
    ("setting", "cause"),
    [
        ('VERSIONS = {"a": {"title": "A", "code": "def total(:"}}', "version a is not Python"),
        ('INPUT = {"forms": [("number", 0, 3)], "offered": ["9"], "asks": ""}', "refuses"),
    ],
)
def test_a_wrong_setting_is_named(tmp_path, setting, cause):
    laid_out(tmp_path, {"total.py": PLAIN + setting})
    _, mistakes = ProblemFiles(lambda: files_in(tmp_path)).contents()
    assert cause in str(mistakes["total.py"])
