"""Whatever is sent, the socket answers, with a reason if it refuses, and lives on."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app import create_app
from solver.algorithms import ALGORITHMS
from solver.messages import OPS
from solver.teaching.quiz import ALL_KINDS
from tests.support.fuzzing import seeded

numbers = st.integers(-2, 9) | st.integers(0, 3000) | st.sampled_from([2**31, 2**63, 10**30])
anything = st.recursive(
    st.none() | st.booleans() | st.floats(allow_nan=False) | st.text(max_size=5) | numbers,
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=2), inner, max_size=2)
    ),
    max_leaves=5,
)
squares = st.lists(st.lists(st.integers(0, 5), min_size=2, max_size=2), max_size=4)
FIELDS = {
    "algorithm": st.sampled_from(list(ALGORITHMS)),
    "n": st.integers(1, 8),
    "count": st.integers(0, 40),
    "first": numbers,
    "seed": numbers,
    "detail": st.booleans(),
    "whole": st.booleans(),
    "kind": st.sampled_from(["place", "backtrack", "solution", *ALL_KINDS]),
    "lines": st.lists(numbers, max_size=3),
    "squares": squares,
    "answer": squares | numbers,
    "problem": st.sampled_from(["factorial", "maze", "subsets"]),
    "input": st.sampled_from(["0", "3", "1,2", "01,00", ";"]),
    "variant": st.sampled_from(["plain", "memo"]),
    "program": st.sampled_from(["bug-1", "bug-10"]),
    "board": st.sampled_from(["col", "queens"]),
    "transpose": st.booleans(),
}
ALWAYS = {
    "from": st.integers(0, 300) | numbers,
    "move": st.sampled_from(["over", "out", "next", "previous", "breakpoint"]),
    "queens": st.lists(st.integers(0, 5), max_size=3),
    "request": numbers,
}
CLASS_OPS = ["join", "vote", "drive", "ask", "close", "again", "reveal", "dismiss", "solved"]


def messages(ops):
    """Mostly sensible, so that they get past the checks; sometimes with one field spoiled."""
    sensible = st.fixed_dictionaries({"op": st.sampled_from(ops), **ALWAYS}, optional=FIELDS)
    others = ["op", "step", "voter", "poll", "size", "revision", "open", "lesson", "page", "panes"]
    names = st.sampled_from([*FIELDS, *ALWAYS, *others])
    spoiled = st.dictionaries(names, anything, max_size=1)
    return st.builds(lambda good, bad: good | bad, sensible, spoiled)


def survives(client, message):
    client.ws.send(json.dumps(message | {"id": "fuzz"}))
    while "progress" in (reply := client.receive()) or "id" not in reply:
        pass
    assert "the server failed" not in reply.get("error", {}).get("message", "")
    assert reply["id"] == "fuzz" or "not valid JSON" in reply["error"]["message"]


@seeded
@given(message=messages(list(OPS)))
def test_any_request(client, message):
    survives(client, message)


@seeded
@given(data=st.text(max_size=30) | st.binary(max_size=30) | anything.map(json.dumps))
def test_any_text_or_bytes(client, data):
    client.ws.send(data)
    assert client.receive()["error"]["message"]


@pytest.fixture
def teacher(classroom):
    with classroom.teacher() as client:
        yield client


@seeded
@given(message=messages(CLASS_OPS))
def test_any_message_to_a_class(teacher, message):
    survives(teacher, message)


@pytest.mark.slow
@settings(seeded, max_examples=60)
@given(
    query=st.fixed_dictionaries(
        {"n": st.integers(-1, 5) | st.text(max_size=3)},
        optional=dict.fromkeys(["from", "to", "algorithm", "lang"], numbers | st.text(max_size=4)),
    )
)
def test_any_query_for_a_saved_page(query):
    assert create_app().test_client().get("/saved", query_string=query).status_code in (200, 400)
