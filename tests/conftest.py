import re

import pytest

from tests.support.running import Server
from tests.support.site import Site


@pytest.fixture(scope="session")
def server():
    with Server() as running:
        yield running


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("site")) as served:
        yield served


@pytest.fixture
def client(server):
    with server.socket() as connected:
        yield connected


@pytest.fixture
def classroom():
    with Server("--classroom", "--host", "127.0.0.1") as running:
        yield running


@pytest.fixture
def patient_search(monkeypatch):
    """The search has a budget of work. Its time limit is only for a machine that has stalled."""
    monkeypatch.setattr("solver.judging.repair.search.SECONDS", 90)


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="Run the tests that are marked slow too.")


def pytest_collection_modifyitems(config, items):
    for item in items:
        if re.search(r"javascript|\bjs\b", item.nodeid):
            item.add_marker(pytest.mark.needs_deno)
    if not config.getoption("--all"):
        config.hook.pytest_deselected(items=[item for item in items if is_slow(item)])
        items[:] = [item for item in items if not is_slow(item)]


def is_slow(item):
    """`slow(but=[…])` leaves in the usual run each case whose id contains one of those texts."""
    case = item.name.partition("[")[2]
    marks = item.iter_markers("slow")
    return any(not any(text in case for text in mark.kwargs.get("but", ())) for mark in marks)
