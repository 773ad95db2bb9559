"""What the two serving commands do: take a port, say where it is, and run the app."""

import threading
from functools import partial
from typing import TYPE_CHECKING

import click

from . import INSTALLED
from .factory import create_app

if TYPE_CHECKING or not INSTALLED:
    from server import guards, startup
    from server.classroom import network
    from server.classroom.room import Room, Subject
    from solver.commands.setup import build_or_warn
    from solver.programs.offered import OfferedProgram
    from solver.teaching import voting
else:
    from ..server import guards, startup
    from ..server.classroom import network
    from ..server.classroom.room import Room, Subject
    from ..solver.commands.setup import build_or_warn
    from ..solver.programs.offered import OfferedProgram
    from ..solver.teaching import voting

LOOPBACK = "127.0.0.1"


def serve(host: str | None, port: int | None, browse: bool, classroom: bool) -> None:
    host = host or ("0.0.0.0" if classroom else LOOPBACK)
    listener = startup.listen(host, port)
    port = listener.getsockname()[1]
    address = first_page = startup.address(host, port)
    room = None
    if classroom:
        subject = Subject(voting.view, voting.ClassQuestion)
        room = Room(subject, partial(network.addresses, host, port))
        first_page = f"{address}teach#{room.secret}"
        students = room.addresses()[0]
        click.echo(f"Teacher: {first_page}\nStudents: {students['url']}")
        if students["local"]:
            click.echo("No network is being served, so only this computer can join.", err=True)
    _build_libraries_meanwhile()
    app = create_app([guards.ANY_ADDRESS if host in startup.WILDCARDS else host], room=room)
    startup.run(app, listener, address, first_page if browse else None)


def serve_program(program: OfferedProgram, port: int | None, browse: bool) -> None:
    listener = startup.listen(LOOPBACK, port)
    address = startup.address(LOOPBACK, listener.getsockname()[1])
    _build_libraries_meanwhile()
    startup.run(create_app(program=program), listener, address, address if browse else None)


def _build_libraries_meanwhile() -> None:
    """Only Write waits for them."""
    threading.Thread(target=build_or_warn, daemon=True).start()
