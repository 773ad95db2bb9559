"""The lines between the parts hold: imports, and the shapes of events."""

import json
import re
import subprocess
import sys
import typing

import msgspec
import pytest

from server.bundles import Bundles
from solver import events, replies
from solver.algorithms import ALGORITHMS
from solver.problems.folders import folder_texts
from solver.stepping.source import AlgorithmSource
from tests.support.programs import PROGRAMS, source_of
from tests.support.reference import ROOT

QUEENS = r"solver\.(problems\.queens|algorithms|position|stepping|counting)"
# It runs in a fresh process, so that what is loaded is what the work itself has needed.
WORK = """
import sys
from solver.judging.diagnosis import diagnose
from solver.judging.judge import ViewOptions
from solver.problems.catalog import BUILT_IN
from solver.gradebook import batch
from solver.programs import offered
from solver.programs.judges import judge_for
from solver.programs.options import Options
from solver.programs.source import ProgramSource
from solver.tracing.script import parse

for name in sys.argv[1:]:
    code = BUILT_IN.find(name).variant(None)[1]["code"].replace("return 1", "return 2")
    judge = judge_for(parse("mine.py", code), Options(problem=name))
    diagnose(judge, judge.verdict())
    ProgramSource(judge.show(ViewOptions())).steps(0, 100, True)
print(*sys.modules)
"""


def test_tracing_and_judging_a_problem_load_nothing_of_the_queens():
    def loaded(*problems):
        command = [sys.executable, "-c", WORK, *problems]
        done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True)
        return [name for name in done.stdout.split() if re.match(QUEENS, name)]

    assert loaded(*(name for name in [*folder_texts(), "power"] if name != "queens")) == []
    assert loaded("queens") != []


def test_the_names_that_the_protocol_keeps_are_there():
    table = (ROOT / "docs/protocol.md").read_text("utf-8").partition("## In Python")[2]
    rows = [re.findall(r"`([\w.]+)`", row) for row in table.splitlines() if row.startswith("| `")]
    assert len(rows) > 10
    for module, *names in rows:
        exec(f"from {module} import {', '.join(names)}", {})


@pytest.mark.parametrize("name", ["Step", "State", "Frame", "Branch", "Caption", "Drawing", "Said"])
def test_the_page_has_the_same_fields(name):
    types = (ROOT / "static/js/player/types.js").read_text("utf-8")
    block = re.search(rf"@typedef \{{object\}} {name}\n(.*?)\*/", types, re.S)[1]
    fields = set(re.findall(r"@property \{.*?\} \[?(\w+)\]?(?:  |$)", block, re.M))
    only_on_the_page = {"event", "left"} if name == "State" else set()
    assert fields - only_on_the_page == typing.get_type_hints(getattr(events, name)).keys()


@pytest.mark.parametrize("name", ["About", "Run", "Calls", "Translation"])
def test_the_page_has_the_same_fields_of_a_description(name):
    types = (ROOT / "static/js/player/types.js").read_text("utf-8")
    block = re.search(rf"@typedef \{{object\}} {name}\n(.*?)\*/", types, re.S)[1]
    fields = set(re.findall(r"@property \{.*?\} \[?(\w+)\]?(?:  |$)", block, re.M))
    only_on_the_page = {"firstLine", "translation", "language"} if name == "About" else set()
    assert fields - only_on_the_page == typing.get_type_hints(getattr(replies, name)).keys()


def test_real_steps_have_those_fields_and_no_others():
    sources = [AlgorithmSource(algorithm, 4) for algorithm in ALGORITHMS.values()]
    names = [
        "correct/marking",
        "recursive/subsets",
        "recursive/permutations_generator",
        "recursive/hanoi",
    ]
    for source in [*sources, *(source_of(PROGRAMS / f"{name}.py") for name in names)]:
        sent = msgspec.json.encode(source.steps(30, 200, True))
        typed = msgspec.json.decode(sent, type=events.Chunk)  # which drops what it does not know
        assert json.loads(msgspec.json.encode(typed)) == json.loads(sent)


@pytest.mark.parametrize(
    "text",
    [
        "export const a = 1, b = 2;",
        "export const [a] = [1];",
        "export default 1;",
        'import * as a from "./a.js";',
        'import { a } from "./page.js";',
    ],
)
def test_the_bundler_refuses_what_it_cannot_do(tmp_path, text):
    (tmp_path / "js/pages").mkdir(parents=True)
    (tmp_path / "js/pages/page.js").write_text(text)
    with pytest.raises(ValueError, match="cannot be bundled"):
        Bundles(tmp_path).get("page.js")
