import pytest

from tests.support.running import Server


@pytest.fixture(scope="session")
def server():
    with Server() as running:
        yield running


@pytest.fixture
def client(server):
    with server.socket() as connected:
        yield connected


@pytest.fixture
def classroom():
    with Server("--classroom", "--host", "127.0.0.1") as running:
        yield running
