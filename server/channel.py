"""A websocket that is safe to serve. This is the only file that touches simple-websocket's insides.

Left alone, the library reads without limit in a thread of its own, sends without a lock or a
time-out, and can sleep through a close. Here its thread never starts. The handler's own thread
reads, and only when it is ready for more, so a flood backs up in the sender's TCP window. Sending
never blocks: what the peer has not taken waits in a bounded outbox.
"""

import contextlib
import selectors
import socket
import threading
import time
from typing import Any

from wsproto.events import Ping
from wsproto.utilities import ProtocolError

MOST_MESSAGE_BYTES = 64 * 1024
MOST_OUTBOX_BYTES = 8 * 1024 * 1024
SEND_TIMEOUT = 15.0
PING_SECONDS = 20.0
SILENCE_TIMEOUT = 60.0
CLOSE_TIMEOUT = 1.0

# `poll` needs no file descriptor of its own and, unlike `select`, takes those above 1023.
_Selector = getattr(selectors, "PollSelector", selectors.SelectSelector)


class _NoThread:
    name = ""

    def __init__(self, target: object) -> None:
        pass

    def start(self) -> None:
        pass


LIBRARY_OPTIONS = {
    "thread_class": _NoThread,
    "max_message_size": MOST_MESSAGE_BYTES,
    "subprotocols": ["queenstep"],
}


def decline_compression(environ: dict[str, Any]) -> None:
    """Call before the handshake. Compression costs memory for each socket, and hides sizes."""
    environ.pop("HTTP_SEC_WEBSOCKET_EXTENSIONS", None)


def hang_up_on(sock: socket.socket) -> None:
    """Shut a socket down from any thread. Its handler wakes, and finds it closed."""
    with contextlib.suppress(OSError):
        sock.shutdown(socket.SHUT_RDWR)


class Closed(Exception):
    pass


class _Outbox:
    """Replaces the library's socket with a buffer, so that sending never blocks."""

    def __init__(self, sock: socket.socket) -> None:
        self._sock = sock
        self._moved = time.monotonic()
        self.pending = bytearray()
        self.broken = False

    def sendall(self, data: bytes) -> None:
        if not self.pending:
            self._moved = time.monotonic()
        self.pending += data
        self.flush()

    def flush(self) -> None:
        try:
            while self.pending and not self.broken:
                del self.pending[: self._sock.send(self.pending)]
                self._moved = time.monotonic()
        except BlockingIOError:
            stalled = time.monotonic() - self._moved > SEND_TIMEOUT
            self.broken = stalled or len(self.pending) > MOST_OUTBOX_BYTES
        except OSError:
            self.broken = True
        if self.broken:
            self.pending.clear()


class Channel:
    """Wraps one websocket. Any thread may `send`; only the handler's may `receive` and `close`."""

    def __init__(self, ws: Any) -> None:
        self._ws = ws
        self._sock: socket.socket = ws.sock
        self._sock.setblocking(False)
        with contextlib.suppress(OSError):  # a Unix socket has no such option
            self._sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._outbox = ws.sock = _Outbox(self._sock)
        self._lock = threading.Lock()
        self._heard = self._pinged = time.monotonic()

    def send(self, text: str) -> None:
        """Queue a message, unless the peer has gone."""
        with self._lock, contextlib.suppress(ProtocolError):
            if self._ws.connected:
                self._ws.send(text)

    def receive(self, timeout: float) -> str | bytes | None:
        """Return the next message, or None if none comes in time.

        Raise Closed when the peer has gone.
        """
        deadline = time.monotonic() + timeout
        while True:
            with self._lock:
                self._outbox.flush()
                self._keep_alive()
                if self._outbox.broken or not self._ws.connected:
                    raise Closed
                behind = bool(self._outbox.pending)
            if self._ws.input_buffer and not behind:
                message: str | bytes = self._ws.input_buffer.pop(0)
                return message
            left = deadline - time.monotonic()
            if left <= 0:
                return None
            if self._wait(selectors.EVENT_WRITE if behind else selectors.EVENT_READ, left):
                self._heard = time.monotonic()
                if not behind:
                    self._read()

    def close(self, code: int = 1000, reason: str = "") -> None:
        """Finish the closing handshake, then shut the socket before any HTTP reply follows."""
        deadline = time.monotonic() + CLOSE_TIMEOUT
        with self._lock, contextlib.suppress(ProtocolError):
            if self._ws.connected:
                self._ws.close(code, reason)
        self._ws.connected = False
        with contextlib.suppress(OSError):
            while self._outbox.pending and self._wait_until(selectors.EVENT_WRITE, deadline):
                self._outbox.flush()
            self._sock.shutdown(socket.SHUT_WR)
            # Unread input would make the system reset the connection, and lose the close code.
            while self._wait_until(selectors.EVENT_READ, deadline) and self._sock.recv(65536):
                pass
        with contextlib.suppress(OSError):
            self._sock.shutdown(socket.SHUT_RDWR)
            self._sock.setblocking(True)

    def _wait(self, event: int, timeout: float) -> bool:
        with _Selector() as selector:
            selector.register(self._sock, event)
            return bool(selector.select(timeout))

    def _wait_until(self, event: int, deadline: float) -> bool:
        left = deadline - time.monotonic()
        return left > 0 and self._wait(event, left)

    def _read(self) -> None:
        try:
            data = self._sock.recv(4096)
        except BlockingIOError:
            return
        except OSError:
            data = b""
        with self._lock:
            if data:
                self._ws.ws.receive_data(data)
                self._ws.connected = self._ws._handle_events()
            else:
                self._outbox.broken = True

    def _keep_alive(self) -> None:
        now = time.monotonic()
        if now - self._heard > SILENCE_TIMEOUT:
            self._outbox.broken = True
        elif now - self._pinged > PING_SECONDS and self._ws.connected:
            self._pinged = now
            self._outbox.sendall(self._ws.ws.send(Ping()))
