"""Works out how many connections the server can hold, and provides an HTTP server that obeys it."""

import contextlib
import io
import socket
import sys
import threading
import time
from functools import cache
from typing import Any

from werkzeug.serving import ThreadedWSGIServer, WSGIRequestHandler

WANTED_FILES = 4096  # macOS allows 256 by default, and each connection is one
OWN_FILES = 64  # for modules, traces and child processes
FOR_PAGES = 48  # connections that sockets leave free
REQUEST_SECONDS = 10.0  # for all of a request's headers


@cache
def most_connections() -> int:
    """Raise the limit on open files, and return how many connections it allows."""
    files = WANTED_FILES
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = files if hard == resource.RLIM_INFINITY else min(files, hard)
        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
        files = min(files, resource.getrlimit(resource.RLIMIT_NOFILE)[0])
    return max(8, files - OWN_FILES)


def most_sockets() -> int:
    return max(most_connections() // 2, most_connections() - FOR_PAGES)


class _Reader(io.RawIOBase):
    """Reads a whole request under one deadline, so a slow client cannot keep a thread."""

    def __init__(self, sock: socket.socket) -> None:
        self._sock = sock
        self._deadline = time.monotonic() + REQUEST_SECONDS

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        usual = self._sock.gettimeout()
        if (left := self._deadline - time.monotonic()) <= 0:
            raise TimeoutError
        self._sock.settimeout(left)
        try:
            return self._sock.recv_into(buffer)
        finally:
            self._sock.settimeout(usual)


class Handler(WSGIRequestHandler):
    timeout = 30  # for each write

    def setup(self) -> None:
        # Short turns keep one user's long reply from holding up another's step. But each thread
        # that waits for a turn wakes that often, and in a crowd the waking would take both cores.
        sys.setswitchinterval(max(0.001, threading.active_count() * 0.00005))
        super().setup()
        self.rfile.close()
        self.rfile = io.BufferedReader(_Reader(self.connection))

    def log(self, type: str, message: str, *args: object) -> None:
        """Log nothing, because request lines would bury the address that the user needs."""


class Server(ThreadedWSGIServer):
    """Serves a limited number of connections. Further clients wait in the system's queue."""

    def __init__(self, app: Any, listener: socket.socket) -> None:
        host, port = listener.getsockname()[:2]
        super().__init__(host, port, app, Handler, fd=listener.fileno())
        self._free = threading.Semaphore(most_connections())

    def get_request(self) -> tuple[socket.socket, Any]:
        if not self._free.acquire(timeout=0.5):
            raise OSError("no connection is free")  # which the library takes as "try again"
        try:
            return super().get_request()
        except OSError:
            self._free.release()
            time.sleep(0.1)  # something else has taken the files
            raise

    def shutdown_request(self, request: Any) -> None:
        super().shutdown_request(request)
        self._free.release()
