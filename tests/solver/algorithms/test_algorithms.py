import random
from itertools import islice

import pytest

from solver.algorithms import ALGORITHMS
from solver.position import clash
from solver.stepping.inspector import detailed_events
from solver.stepping.search import Search
from tests.support.reference import COUNTS, lines

every_algorithm = pytest.mark.parametrize("name", ALGORITHMS)


def search(name, n):
    return Search(ALGORITHMS[name], n)


@pytest.mark.parametrize("n", [3, 4])
def test_marking_equals_the_reference(n):
    assert list(search("marking", n)) == lines(f"marking-{n}.jsonl")


@pytest.mark.parametrize("name", ["matrix", "array", "diagonals"])
def test_the_others_equal_the_reference(name):
    assert list(search(name, 4)) == lines("matrix-4.jsonl")


@every_algorithm
@pytest.mark.parametrize("n", range(1, 9))
def test_a_walk_gives_the_known_counts(name, n):
    walk, known = search(name, n), COUNTS[n]
    found = [event["queens"] for event in walk if event["type"] == "solution"]
    assert (len(found), walk.calls, walk.tries) == (
        known["solutions"],
        known["calls"],
        known["tries"],
    )
    assert walk.step == known["steps_marking" if ALGORITHMS[name].marks else "steps_others"]
    assert next(iter(found), None) == known["first"]


def test_all_find_the_same_solutions_in_the_same_order():
    orders = [[e["queens"] for e in search(name, 8) if "queens" in e] for name in ALGORITHMS]
    assert len(orders[0]) == 92
    assert all(order == orders[0] for order in orders)


@every_algorithm
def test_the_listing_runs_as_shown(name, capsys):
    listing = ALGORITHMS[name].listing.text(8)
    assert "yield" not in listing
    exec(listing, {})
    assert capsys.readouterr().out == "92\n"


@pytest.mark.parametrize("seed", range(12))
def test_each_square_belongs_to_the_first_queen_that_attacks_it(seed):
    rng = random.Random(seed)
    n = rng.randint(4, 11)
    walk = search("marking", n).seek(rng.randrange(COUNTS[n]["steps_marking"] - 100))
    for event in islice(walk, 100):
        if event["type"] != "place":  # her marks are the next step
            queens = list(enumerate(walk.queens))
            expected = [
                [next((r for r, c in queens if clash(row, col, r, c)), -1) for col in range(n)]
                for row in range(n)
            ]
            assert walk.state()["owners"] == expected


@every_algorithm
def test_a_rejected_try_names_a_queen_that_attacks_it(name):
    walk = search(name, 6)
    rejected = 0
    for event in detailed_events(walk):
        if event.get("safe") is False:
            rejected += 1
            row, col = event["by"]
            assert walk.queens[row] == col
            assert clash(event["row"], event["col"], row, col) == event["test"]
    assert rejected == COUNTS[6]["tries"] - COUNTS[6]["calls"] + 1
