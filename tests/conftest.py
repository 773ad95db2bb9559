from collections import Counter

import pytest

from tests.support.running import Server
from tests.support.site import Site

# Without --all, one in so many runs: of a browser test's cases, and of the tests on the site.
CASES, ON_THE_SITE = 4, 8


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
    """Whether a fix is found must not hang on how busy the machine is."""
    monkeypatch.setattr("solver.judging.mending.search.SECONDS", 60)


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="Run the slow tests, and every case.")


def pytest_collection_modifyitems(config, items):
    """A page takes a second to open, and its Python four, so the usual run takes a sample."""
    seen, left_out = Counter(), set()
    for item in items if not config.getoption("--all") else ():
        on_site = hasattr(item, "callspec") and item.callspec.params.get("host") == "site"
        group, every = (item.path, ON_THE_SITE) if on_site else (item.function, CASES)
        if item.get_closest_marker("slow") or (
            "browser" in item.fixturenames and seen[group] % every
        ):
            left_out.add(item)
        seen[group] += 1
    config.hook.pytest_deselected(items=[item for item in items if item in left_out])
    items[:] = [item for item in items if item not in left_out]
