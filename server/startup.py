"""Takes a port, serves on it with Werkzeug's threaded server, and leaves at once on Ctrl-C."""

import contextlib
import errno
import logging
import socket
import sys
import threading
import webbrowser

import click
from flask import Flask
from werkzeug.serving import WSGIRequestHandler, make_server

DEFAULT_PORT = 8008  # macOS keeps 5000 for itself
PORTS_TO_TRY = 50
WILDCARDS = ("0.0.0.0", "::", "")


class _Handler(WSGIRequestHandler):
    timeout = 30  # a peer that connects and says nothing must not keep a thread

    def setup(self) -> None:
        # Short turns keep one user's long reply from holding up another's step. But each thread
        # that waits for a turn wakes that often, and in a crowd the waking would take both cores.
        sys.setswitchinterval(max(0.001, threading.active_count() * 0.00005))
        super().setup()

    def log(self, type: str, message: str, *args: object) -> None:
        """Addresses are not logged: they would bury the one line that the user needs."""


def listen(host: str, port: int | None) -> socket.socket:
    """Without a chosen port, the default or the next free one."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    for candidate in range(DEFAULT_PORT, DEFAULT_PORT + PORTS_TO_TRY) if port is None else [port]:
        try:
            # This sets SO_REUSEADDR except on Windows, where it would let two servers share a port.
            return socket.create_server((host, candidate), family=family, backlog=1024)
        except (OSError, TypeError) as error:
            code = getattr(error, "errno", None)
            if code not in (errno.EADDRINUSE, errno.EACCES):
                message = f"cannot listen on {host!r}: it is not an address of this computer"
                raise click.BadParameter(message, param_hint="--host") from None
            if port is not None:
                cause = "is in use" if code == errno.EADDRINUSE else "needs administrator rights"
                message = f"port {port} {cause}; choose another, or leave --port out"
                raise click.BadParameter(message, param_hint="--port") from None
    last = DEFAULT_PORT + PORTS_TO_TRY - 1
    raise click.ClickException(f"ports {DEFAULT_PORT} to {last} are in use; choose one with --port")


def address(host: str, port: int) -> str:
    """Where a browser finds the server."""
    name = {"0.0.0.0": "127.0.0.1", "": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{name}]:{port}/" if ":" in name else f"http://{name}:{port}/"


def run(app: Flask, listener: socket.socket, address: str, browse: str | None) -> None:
    _allow_many_files()
    logging.getLogger("werkzeug").setLevel(logging.ERROR)
    host, port = listener.getsockname()[:2]
    with listener:
        server = make_server(
            host, port, app, threaded=True, request_handler=_Handler, fd=listener.fileno()
        )
    click.echo(f"Queenstep is at {address}  (Ctrl-C stops it)")
    if browse:
        threading.Thread(target=webbrowser.open, args=[browse], daemon=True).start()
    server.serve_forever()  # it catches KeyboardInterrupt, and its threads are daemons


def _allow_many_files() -> None:
    """macOS allows 256 open files by default, and each socket is one."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 4096 if hard == resource.RLIM_INFINITY else min(4096, hard)
        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
