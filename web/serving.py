"""What the two serving commands do: take a port, say where it is, and run the app."""

import contextlib
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from . import INSTALLED
from .factory import create_app

if TYPE_CHECKING or not INSTALLED:
    from server import guards, startup
    from server.classroom import network
    from server.classroom.room import Room, Subject
    from solver import errors
    from solver.judging.terminal import printable
    from solver.messages import OfSource
    from solver.programs.offered import OfferedProgram
    from solver.programs.study import Options, judge
    from solver.teaching import voting
    from solver.tracing import script
else:
    from ..server import guards, startup
    from ..server.classroom import network
    from ..server.classroom.room import Room, Subject
    from ..solver import errors
    from ..solver.judging.terminal import printable
    from ..solver.messages import OfSource
    from ..solver.programs.offered import OfferedProgram
    from ..solver.programs.study import Options, judge
    from ..solver.teaching import voting
    from ..solver.tracing import script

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
    app = create_app([guards.ANY_ADDRESS if host in startup.WILDCARDS else host], room=room)
    startup.run(app, listener, address, first_page if browse else None)


def serve_program(
    file: Path, n: int | None, call: str | None, seconds: float, port: int | None, browse: bool
) -> None:
    """A file that cannot run is served too, since saving it again may mend it."""
    listener = startup.listen(LOOPBACK, port)
    options = Options(n, call, seconds)
    if (first := script.read(file)).problem:
        problem = f"{click.format_filename(file)}: {judge(first, options).message()}"
        click.echo(printable(problem), err=True)
    program = OfferedProgram(partial(script.read, file), options)
    with contextlib.suppress(errors.NotReady, errors.BadRequest):  # it runs while the browser opens
        program.source(OfSource())
    address = startup.address(LOOPBACK, listener.getsockname()[1])
    startup.run(create_app(program=program), listener, address, address if browse else None)
