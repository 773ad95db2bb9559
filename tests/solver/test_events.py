"""Steps have the types of events.py, and the Python of docs/protocol.md works."""

import json
import re
import typing

import msgspec

from solver import events
from solver.algorithms import ALGORITHMS
from solver.stepping.source import AlgorithmSource
from tests.support.programs import PROGRAMS, source_of
from tests.support.reference import ROOT, lines

KINDS = {
    name: kind
    for kind in typing.get_args(events.Step)
    for name in typing.get_args(typing.get_type_hints(kind)["type"])
}


def test_the_protocols_example_steps_the_search(capsys):
    manual = (ROOT / "docs/protocol.md").read_text("utf-8").partition("## In Python")[2]
    exec(re.search(r"```python\n(.*?)```", manual, re.S)[1], {})
    places = [event for event in lines("marking-4.jsonl")[:20] if event["type"] == "place"]
    assert (
        capsys.readouterr().out.splitlines()
        == [f"{one['step']} {one['row']} {one['col']}" for one in places]
        != []
    )


def test_the_names_that_the_protocol_keeps_are_there():
    table = (ROOT / "docs/protocol.md").read_text("utf-8").partition("## In Python")[2]
    rows = [re.findall(r"`([\w.]+)`", row) for row in table.splitlines() if row.startswith("| `")]
    assert len(rows) > 10
    for module, *names in rows:
        exec(f"from {module} import {', '.join(names)}", {})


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
        chunk = json.loads(sent)
        for kind, value in [
            (events.State, chunk["state"]),
            *((KINDS[one["type"]], one) for one in chunk["events"]),
        ]:
            typed = msgspec.json.decode(
                json.dumps(value), type=kind
            )  # which drops what it does not know
            assert json.loads(msgspec.json.encode(typed)) == value
