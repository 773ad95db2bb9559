"""The problem files of release bd71a96 still load, and its problems keep their step numbers."""

import hashlib
import json

import pytest

from solver.errors import wait_for
from solver.messages import OfSource
from solver.problems.catalog import BUILT_IN
from solver.service.shipped import shared_runs
from tests.support.course import catalog_of, played, verdict_by
from tests.support.reference import ROOT

RUNS = [*map(json.loads, (ROOT / "tests/reference/problem-steps.jsonl").read_text().splitlines())]
FILES = ROOT / "tests/reference/problem-format-1"


@pytest.mark.parametrize("name", dict.fromkeys(run["problem"] for run in RUNS))
def test_a_problem_has_the_same_code_and_steps(name):
    """The digest is of the listing, and of the kind and the line of the first 1,000 steps."""
    for run in (run for run in RUNS if run["problem"] == name):
        request = OfSource(problem=name, variant=run["variant"], input=run["input"])
        source = wait_for(lambda request=request: shared_runs().source(request, lambda: True))
        code = ["".join(text for _, text in line) for line in source.describe()["code"]]
        steps = [[one["type"], one.get("line")] for one in source.steps(0, 1000, True)["events"]]
        digest = hashlib.sha256(json.dumps([code, steps]).encode()).hexdigest()[:12]
        assert (source.overview()["steps"], digest) == (run["steps"], run["digest"])
        assert source.describe()["problem"]["input"] == run["input"]
    assert BUILT_IN.texts[name]["input"] == next(
        run["input"] for run in RUNS if run["problem"] == name
    )


def test_its_problem_files_load_whole():
    catalog = catalog_of(FILES)
    steps = {name: played(catalog, name)[2] for name in catalog.files if name in catalog.texts}
    assert steps == {
        "count-vowels": 27,
        "mirror": 73,
        "own-names": 14,
        "pipeline": 34,
        "show-halving": 18,
    }
    for path in FILES.glob("*.py"):
        name = next(file.name for file in catalog.files.values() if file.file_name == path.name)
        if catalog.files[name].functions:
            assert verdict_by(catalog, name, path.read_text("utf-8")).verdict == "correct"
