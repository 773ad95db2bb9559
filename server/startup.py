"""Takes a port, serves on it with Werkzeug's threaded server, and leaves at once on Ctrl-C."""

import errno
import logging
import socket
import sys
import threading
import webbrowser

import click
from flask import Flask

from .connections import Server

DEFAULT_PORT = 8008  # macOS keeps 5000 for itself
PORTS_TO_TRY = 50
WILDCARDS = ("0.0.0.0", "::", "")
TWINS = {"127.0.0.1": "0.0.0.0", "localhost": "0.0.0.0", "0.0.0.0": "127.0.0.1", "": "127.0.0.1"}


def listen(host: str, port: int | None) -> socket.socket:
    """Return a listening socket on the chosen port, or else on the default or the next free one."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    for candidate in range(DEFAULT_PORT, DEFAULT_PORT + PORTS_TO_TRY) if port is None else [port]:
        try:
            _check_twin(host, candidate)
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
    """Return the address at which a browser finds the server."""
    name = {"0.0.0.0": "127.0.0.1", "": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{name}]:{port}/" if ":" in name else f"http://{name}:{port}/"


def run(app: Flask, listener: socket.socket, address: str, browse: str | None) -> None:
    logging.getLogger("werkzeug").setLevel(logging.ERROR)
    with listener:
        server = Server(app, listener)
    click.echo(f"Queenstep is at {address}  (Ctrl-C stops it)")
    if browse:
        threading.Thread(target=webbrowser.open, args=[browse], daemon=True).start()
    server.serve_forever()  # it catches KeyboardInterrupt, and its threads are daemons


def _check_twin(host: str, port: int) -> None:
    """Raise OSError if a related address already uses the port, which Windows and macOS allow."""
    if port and host in TWINS:
        with socket.socket() as probe:
            if sys.platform != "win32":
                probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            probe.bind((TWINS[host], port))  # it never listens, so no firewall asks
