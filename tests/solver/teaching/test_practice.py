"""Exam questions and plans, against plain runs of their programs."""

import ast
import sys

import pytest

from solver.problems.catalog import BUILT_IN


def plain_run(exam, capsys):
    """Return what the question's program prints, and each call of the asked functions."""
    names, calls, open_calls = {one["name"] for one in flat(exam["calls"])}, [], []

    def see(frame, event, value):
        code = frame.f_code
        if code.co_name in names and event == "call":
            own = [repr(frame.f_locals[one]) for one in code.co_varnames[: code.co_argcount]]
            calls.append(
                {"depth": len(open_calls), "own": dict(zip(code.co_varnames, own, strict=False))}
            )
            open_calls.append(calls[-1])
        elif code.co_name in names and event == "return":
            open_calls.pop()["value"] = repr(value)

    text = "\n".join("".join(piece for _, piece in line) for line in exam["code"])
    sys.setprofile(see)
    try:
        exec(text, {"__name__": "builtins"})
    finally:
        sys.setprofile(None)
    return capsys.readouterr().out.strip(), calls


def flat(calls, depth=0):
    for call in calls:
        yield call | {"depth": depth}
        yield from flat(call["children"], depth + 1)


@pytest.mark.parametrize("name", [one for one in BUILT_IN.names if one != "snowflake"])
@pytest.mark.slow(but=["fibonacci", "there-and-back", "queens", "binary-search"])
def test_every_answer_is_that_of_a_plain_run(client, capsys, name):
    exam = client.ask("exam", problem=name, seed=2)["exam"]
    printed, calls = plain_run(exam, capsys)
    asked = [*flat(exam["calls"])]
    assert exam["output"] in (printed, None)
    assert len(asked) == (17 if exam["isCut"] else len(calls))
    for one, real in zip(asked, calls, strict=False):
        assert (one["depth"], one["value"] or real["value"]) == (real["depth"], real["value"])
        written = (
            ast.parse(f"f({one['arguments']})").body[0].value.args
            if one["asksArguments"] and not one["around"][0]
            else None
        )
        for argument, (parameter, value) in zip(written or (), real["own"].items(), strict=False):
            assert ast.unparse(argument) in (parameter, value)


def test_a_seed_names_one_input_and_others_give_others(client):
    inputs = [
        client.ask("exam", problem="list-sum", seed=seed)["exam"]["which"]["input"]
        for seed in (1, 2, 3, 1)
    ]
    assert (len({*inputs}), inputs[0]) == (3, inputs[3])


def test_the_queens_search_tree_asks_for_the_columns(client):
    exam = client.ask("exam", problem="queens", input="3")["exam"]
    assert [one["square"] for one in flat(exam["calls"])] == ["", "0", "2", "1", "2", "0"]


def test_a_plan_is_the_smallest_case_the_smaller_call_and_the_whole(client):
    plan = client.ask("plan", problem="power")["plan"]
    assert [tuple(one.values()) for one in plan] == [
        ("smallest", "power(2, 0)", "1"),
        ("smaller", "power(2, 2)", "4"),
        ("whole", "power(2, 3)", "8"),
    ]
    assert client.ask("plan", problem="subsets")["plan"] == []
