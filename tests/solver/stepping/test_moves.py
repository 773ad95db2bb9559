"""Each move is checked against a plain scan of all the steps."""

import random

import pytest

from solver.algorithms import ALGORITHMS
from solver.messages import Find, Locate
from solver.stepping.inspector import detailed_events
from solver.stepping.search import Search
from solver.stepping.source import AlgorithmSource
from tests.support.reference import COUNTS


def source(name="marking", n=4):
    return AlgorithmSource(ALGORITHMS[name], n)


@pytest.mark.parametrize(
    ("move", "start", "end"),
    [
        ("over", 9, 16),
        ("over", 10, 16),
        ("over", 6, 7),
        ("out", 12, 16),
        ("out", 16, 37),
        ("next", 0, 60),
    ],
)
def test_known_moves(move, start, end):
    assert source().find(Find(move=move, start=start)) == end


@pytest.fixture(
    params=[("marking", 4), ("marking", 7), ("array", 5), ("diagonals", 8), ("matrix", 3)]
)
def case(request):
    name, n = request.param
    events = list(detailed_events(Search(ALGORITHMS[name], n)))
    rng = random.Random(n)
    starts = range(len(events) + 1)
    return (
        source(name, n),
        events,
        [0, len(events), *rng.sample(starts, min(150, len(starts)))],
        rng,
    )


def first(events, test):
    return next((event["step"] for event in events if test(event)), None)


@pytest.mark.parametrize("kind", ["place", "backtrack", "solution"])
def test_next_and_previous(case, kind):
    found, events, starts, _ = case
    for start in starts:
        following = first(events[start:], lambda event: event["type"] == kind)
        preceding = first(events[: max(0, start - 1)][::-1], lambda event: event["type"] == kind)
        if kind == "solution":
            following = following or len(events)
        assert found.find(Find(move="next", kind=kind, start=start)) == following
        assert found.find(Find(move="previous", kind=kind, start=start)) == preceding


@pytest.mark.slow(but=["case0"])
def test_a_breakpoint_on_a_square(case):
    found, events, starts, rng = case
    for start in starts * 3:
        squares = frozenset((rng.randrange(found.n), rng.randrange(found.n)) for _ in range(2))
        landings = [e for e in events[start:] if e["type"] == "place"]
        expected = next((e["step"] for e in landings if (e["row"], e["col"]) in squares), None)
        assert found.find(Find(move="breakpoint", squares=squares, start=start)) == expected


def test_a_breakpoint_on_a_line(case):
    found, events, starts, rng = case
    stops = found.algorithm.listing.stops
    for start in starts:
        line = rng.choice([3, 4, *stops])
        hits = (e for e in events[start:] if {e["line"], e.get("via")} & set(stops[line]))
        expected = next((event["step"] for event in hits), None)
        assert found.find(Find(move="breakpoint", lines=frozenset([line]), start=start)) == expected


def test_locate_gives_the_step_that_places_the_last_queen():
    step = source(n=8).locate(Locate(queens=(3, 1, 6)))
    search = source(n=8).at(step)
    assert (search.event["type"], search.queens) == ("place", [3, 1, 6])


def test_the_whole_tree_has_every_call():
    def size(nodes):
        return sum(1 + size(node["children"]) for node in nodes)

    assert 1 + size(source(n=6).branches(1, True)) == COUNTS[6]["calls"]


@pytest.mark.parametrize("n", [1, 4, 6, 8, 10])
def test_families(n):
    families = source(n=n).families()
    assert len(families) == COUNTS[n]["distinct"]
    assert sum(map(len, families)) == COUNTS[n]["solutions"]


def test_a_page_of_solutions_equals_the_walk():
    walked = [e["step"] for e in source(n=9).at(0) if e["type"] == "solution"]
    assert [one["step"] for one in source(n=9).solutions(200, 24)] == walked[199:223]


def test_the_density_holds_every_solution():
    assert sum(source(n=11).overview()["density"]) == COUNTS[11]["solutions"]
