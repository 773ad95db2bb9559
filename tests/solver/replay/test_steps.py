"""What the tracer records, and the board that is found in it."""

import pytest

from solver.messages import Find
from solver.tracing import records
from tests.support import programs
from tests.support.programs import PROGRAMS

BOARDS = {
    "bit_masks": "bit",
    "bottom_up": "at",
    "chinese_messages": "棋盘",
    "class_with_fields": "puzzle.spots",
    "first_three_and_the_count": "a",
    "fixed_list_never_undone": "placed",
    "flags_count_only": "x",
    "generator_size_fixed": "so_far",
    "growing_list": "placed",
    "marking": "placed",
    "marks_and_queens_on_one_grid": "grid",
    "no_recursion": "x",
    "no_recursion_one_based": "x",
    "numpy_board": "board",
    "one_based_dict": "at",
    "pairs_in_a_set": "queens",
    "permutations": "order",
    "prints_every_try": "board",
    "solution_class_no_caller": "rows",
    "strings_copied": "rows",
    "swaps": "order",
}


def source_of(file, n=5):
    return programs.source_of(file, n)


def events_of(tmp_path, text):
    file = tmp_path / "program.py"
    file.write_text(text)
    return programs.source_of(file).steps(0, 5000, True)["events"]


@pytest.mark.parametrize("name", BOARDS)
@pytest.mark.slow(but=["pairs_in_a_set", "no_recursion"])
def test_its_board_shows_each_solution_once(name):
    source = source_of(PROGRAMS / f"correct/{name}.py")
    assert source.describe()["run"]["board"] == BOARDS[name]
    found = [tuple(solution["queens"]) for solution in source.solutions(1, 100)]
    assert len(found) == len(set(found)) == 10


@pytest.mark.parametrize(
    ("name", "board", "first"),
    [
        ("board_in_a_chararray", "grid", [2, 0, 3, 1]),
        ("board_inside_a_dict", "state.queens", [1, 3, 0, 2]),
        ("board_is_the_result_copy", "cols", [1, 3, 0, 2]),
        ("board_transposed_by_name", "a", [1, 3, 0, 2]),
    ],
)
def test_a_board_that_is_hard_to_find_is_drawn_as_the_program_has_it(name, board, first):
    source = source_of(PROGRAMS / f"correct/{name}.py", 4)
    assert source.describe()["run"]["board"] == board
    assert source.solutions(1, 1)[0]["queens"] == first


def test_a_list_by_column_is_transposed():
    source = source_of(PROGRAMS / "correct/exits_at_the_first.py", 8)
    assert source.describe()["run"]["transposed"]
    assert source.solutions(1, 1)[0]["queens"] == [0, 6, 4, 7, 1, 3, 5, 2]


def test_rows_that_are_one_list_are_drawn_as_they_are():
    events = source_of(PROGRAMS / "wrong/aliased_rows.py", 4).steps(0, 200, True)["events"]
    first = next(event["squares"] for event in events if event.get("squares"))
    assert [square[:2] for square in first] == [(0, 0), (1, 0), (2, 0), (3, 0)]


def test_lines_calls_values_and_output_are_steps(tmp_path):
    text = (
        "def twice(x):\n    return 2 * x\n\nys = [y\n      for y in range(50)]\nprint(twice(21))\n"
    )
    events = events_of(tmp_path, text)
    assert [(event["type"], event.get("line")) for event in events] == [
        *[("line", 1), ("line", 4), ("line", 6)],
        *[("call", 1), ("line", 2), ("return", 2), ("end", None)],
    ]
    assert (events[3]["title"], events[5]["value"], events[6]["output"]) == (
        "twice(21)",
        "42",
        "42\n",
    )


def test_a_change_to_an_outer_variable_shows_in_the_call_that_owns_it(tmp_path):
    text = "seen, k = [], 0\ndef f():\n    global k\n    seen.append(1)\n    k += 1\nf()\n"
    outer = [event["outer"] for event in events_of(tmp_path, text) if "outer" in event]
    assert outer == [{0: {"seen": "[1]"}}, {0: {"k": "1"}}]


def test_generators_and_exceptions_say_how_they_leave(tmp_path):
    text = "def g():\n    yield 7\n    raise KeyError\ntry:\n    list(g())\nexcept: pass\n"
    hows = [(e["how"], e.get("value")) for e in events_of(tmp_path, text) if "how" in e]
    assert hows == [("yield", "7"), ("resume", None), ("raise", "KeyError")]


def test_odd_values_are_shown_without_running_their_code(tmp_path):
    text = (
        "class Loud:\n    def __repr__(self): print('ran')\n    def __eq__(self, o): print('ran')\n"
        "loop = []\nloop.append(loop)\nmany = [Loud()] * 10**6\nhuge = 10**5000\nodd = '\\ud800'\n"
    )
    events = events_of(tmp_path, text)
    shown = {name: value for event in events for name, value in event.get("vars", {}).items()}
    assert shown.keys() == {"loop", "many", "huge", "odd"}
    assert all(len(value.encode()) < 400 for value in shown.values())
    assert not any("output" in event for event in events)


def test_moves_land_as_a_debuggers_do():
    source = source_of(PROGRAMS / "correct/growing_list.py", 4)
    events = [None, *source.steps(0, 5000, True)["events"]]

    def find(start, move, **fields):
        return source.find(Find(start=start, move=move, **fields))

    calling = find(0, "breakpoint", lines=frozenset([18]))
    assert (events[calling]["line"], events[calling + 1]["title"]) == (18, "solve(1)")
    assert events[find(calling, "over")]["line"] == 19
    assert find(calling + 1, "out") == find(calling, "over") - 1
    assert events[find(0, "next")]["solved"]
    assert find(find(0, "next") + 1, "previous") == find(0, "next")
    landing = events[find(0, "breakpoint", squares=frozenset([(2, 1)]))]
    assert (landing["change"], landing["row"], landing["col"]) == ("place", 2, 1)


def test_a_long_run_keeps_a_million_steps_and_still_gives_its_result(tmp_path):
    file = tmp_path / "long.py"
    file.write_text("for i in range(600_000):\n    pass\nprint('done')\n")
    source = source_of(file)
    assert source.overview()["steps"] == records.MOST_STEPS + 1
    assert source.describe()["run"]["cut"]
    assert source.steps(999_999, 0, True)["state"]["stack"][0]["vars"] == {"i": "499998"}
    assert source.steps(10**9, 0, True)["state"]["output"] == "done\n"
