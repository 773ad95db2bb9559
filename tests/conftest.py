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


def pytest_addoption(parser):
    parser.addoption(
        "--whole-site",
        action="store_true",
        help="Run every case of a browser test on the exported site, and not only its first.",
    )
