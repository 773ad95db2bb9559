"""A server that is short of seats, files or bandwidth."""

import contextlib
import re
import socket
import sys
import threading

import pytest
from flask import Response
from websockets.exceptions import ConnectionClosed

from server import connections, startup
from server.classroom import turns
from tests.support.running import Server

only_posix = pytest.mark.skipif(sys.platform == "win32", reason="it has no limit on open files")


@pytest.fixture
def small_class():
    with Server("--classroom", "--host", "127.0.0.1", open_files=256) as server:
        yield server, int(re.search(r"room for (\d+) students", server.printed)[1])


@only_posix
def test_the_class_is_sized_to_the_open_files_and_a_latecomer_is_told(small_class):
    server, seats = small_class
    with contextlib.ExitStack() as room:
        for number in range(seats):
            room.enter_context(server.student(str(number)))
        for _ in range(256 - seats):
            with server.socket() as late, pytest.raises(ConnectionClosed) as closed:
                late.receive()
            assert closed.value.rcvd.code == 1013
        with server.teacher() as teacher:
            assert teacher.latest("counts")["joined"] == seats


@only_posix
def test_old_sockets_of_students_who_have_come_again_give_way(small_class):
    server, seats = small_class
    voters = [str(number) for number in range(seats)]
    with contextlib.ExitStack() as room:
        for voter in voters[:50] + voters:
            room.enter_context(server.student(voter))
        room.enter_context(server.student("7", subprotocols=["queenstep", "7"]))
        with server.teacher() as teacher:
            assert teacher.latest("counts")["joined"] == seats


def test_a_client_that_trickles_its_headers_is_dropped(monkeypatch):
    monkeypatch.setattr(connections, "REQUEST_SECONDS", 0.3)
    with startup.listen("127.0.0.1", 0) as listener:
        address, server = listener.getsockname(), connections.Server(None, listener)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    with socket.create_connection(address, timeout=0.05) as client, pytest.raises(ConnectionError):
        client.sendall(b"GET / HTTP/1.1\r\nX: ")
        for _ in range(400):
            client.sendall(b"x")
            with contextlib.suppress(TimeoutError):
                if not client.recv(1):
                    raise ConnectionResetError
    server.shutdown()


def test_a_port_is_not_taken_while_its_twin_address_has_it(monkeypatch):
    """Windows and macOS would grant the second bind, as this stand-in does."""
    with startup.listen("127.0.0.1", 0) as first:
        monkeypatch.setattr(socket, "create_server", lambda *_, **__: "granted")
        with pytest.raises(Exception, match="is in use"):
            startup.listen("0.0.0.0", first.getsockname()[1])


def test_downloads_take_turns():
    queue = turns.Turns(most_waiting=0, give_way=lambda: None)
    first, _, third = (queue.send("file", Response(b"x" * 100_000)) for _ in range(3))
    assert (third.status_code, len(first.get_data())) == (turns.ASK_AGAIN, 100_000)
    first.close()
    assert queue.send("file", Response(b"x")).status_code == 200


def test_a_download_gives_way_before_each_piece():
    order = []
    queue = turns.Turns(most_waiting=0, give_way=lambda: order.append("way"))
    response = queue.send("file", Response(b"x" * (turns.PIECE + 1)))
    for piece in response.response:
        order.append(len(piece))
    response.close()
    assert order == ["way", turns.PIECE, "way", 1]
