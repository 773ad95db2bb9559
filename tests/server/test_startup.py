import signal
import socket
import sys

import pytest

from app import create_app
from server import startup
from tests.support.running import Server, run


def test_the_default_port_moves_on_when_it_is_taken(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        monkeypatch.setattr(startup, "DEFAULT_PORT", port)
        with startup.listen("127.0.0.1", None) as listener:
            assert listener.getsockname()[1] > port


def test_a_chosen_port_that_is_taken_is_an_error(server):
    result = run("--port", server.port, "--no-browser")
    assert result.returncode == 2
    assert f"port {server.port} is in use" in result.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_ctrl_c_exits_without_a_traceback_while_a_count_runs():
    server = Server()
    with server.socket() as client:
        client.send("overview", n=16)
        client.receive()
        server.process.send_signal(signal.SIGINT)
        assert server.process.communicate(timeout=10)[1] == ""
    assert server.process.returncode == 0


def test_it_listens_on_loopback(server):
    assert "http://127.0.0.1:" in server.printed


def test_pages_have_a_strict_policy():
    policy = create_app().test_client().get("/").headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy


def test_assets_are_revalidated_and_only_entry_points_are_served():
    client = create_app().test_client()
    tag = client.get("/assets/watch.js").headers["ETag"]
    assert client.get("/assets/watch.js", headers={"If-None-Match": tag}).status_code == 304
    assert client.get("/assets/player.js").status_code == 404
