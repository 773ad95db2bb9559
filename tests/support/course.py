"""A teacher's course with problem files, and the verdict on a text by one of them."""

from solver.problems.files.loading import ProblemFiles, files_in
from solver.programs.judges import judge
from solver.programs.options import Options
from solver.tracing.script import parse

from .reference import ROOT

COURSE = ROOT / "tests/course"
_SHELF = ProblemFiles(lambda: files_in(COURSE / "problems"))


def catalog_of(folder=None):
    catalog, mistakes = (ProblemFiles(lambda: files_in(folder)) if folder else _SHELF).contents()
    assert {name: str(one) for name, one in mistakes.items()} == {}
    return catalog


def verdict_by(catalog, problem, code, name="mine.py"):
    return judge(parse(name, code), Options(problem=problem, catalog=catalog))
