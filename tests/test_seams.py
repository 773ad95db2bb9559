"""The lines between the parts hold: imports, and the shapes of events."""

import ast
import importlib
import json
import re
import typing

import msgspec
import pytest

from server.bundles import Bundles
from solver import events
from solver.algorithms import ALGORITHMS
from solver.stepping.source import AlgorithmSource
from tests.support.programs import PROGRAMS, source_of
from tests.support.reference import ROOT

MOVED = {
    "launch": "plan",
    "source": "ProgramSource",
    "study": "Options judge run_once",
    "words": "texts",
}


def test_tracing_knows_no_puzzle():
    for file in (ROOT / "solver/tracing").rglob("*.py"):
        imported = [
            node.module or ""
            for node in ast.walk(ast.parse(file.read_text("utf-8")))
            if isinstance(node, ast.ImportFrom)
        ]
        puzzles = [
            name
            for name in imported
            if re.match("problems|judging|programs|position|stepping", name)
        ]
        assert file.stem in MOVED or not puzzles, file


@pytest.mark.parametrize("module", MOVED)
def test_released_names_stay_where_they_were(module):
    assert importlib.import_module(f"solver.tracing.{module}").__all__ == MOVED[module].split()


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
