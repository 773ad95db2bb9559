"""Builds the Flask app: its guards, its pages and its socket."""

import os
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from flask import Flask
from flask_sock import Sock

from . import INSTALLED, ROOT
from .pages import add_class_pages, add_pages

if TYPE_CHECKING or not INSTALLED:
    from server import channel, conversation, guards, pacing
    from server.classroom import member
    from server.classroom.room import Room
    from solver.answering import answers, session, shared_replies
    from solver.programs.offered import OfferedProgram
    from solver.programs.shipped import ShippedRuns
    from solver.teaching import bugs
else:
    from ..server import channel, conversation, guards, pacing
    from ..server.classroom import member
    from ..server.classroom.room import Room
    from ..solver.answering import answers, session, shared_replies
    from ..solver.programs.offered import OfferedProgram
    from ..solver.programs.shipped import ShippedRuns
    from ..solver.teaching import bugs

MOST_CONNECTIONS = 1000
# The new runs of a problem that one client may start: in a second, and at once.
RUNS, RUNS_IN_A_CLASS = (2.0, 30), (0.25, 8)


def create_app(
    hosts: Sequence[str] = (), *, program: OfferedProgram | None = None, room: Room | None = None
) -> Flask:
    """`hosts` are served besides loopback and those in QUEENSTEP_HOSTS."""
    app = Flask("queenstep", root_path=str(ROOT))
    app.url_map.strict_slashes = False
    guards.install(app, [*hosts, *os.environ.get("QUEENSTEP_HOSTS", "").replace(",", " ").split()])
    offered = bugs.offered() | ({"file": program} if program else {})
    shipped = ShippedRuns()
    shared = shared_replies.SharedReplies() if room else None

    def answerer() -> answers.Answerer:
        runs = pacing.Bucket(*(RUNS_IN_A_CLASS if room else RUNS))
        return answers.Answerer(offered, shipped, lambda: runs.take(1), shared)

    add_pages(app, answerer, has_program=bool(program), has_class=bool(room))
    add_socket(app, answerer, room)
    if room:
        add_class_pages(app, room)
    return app


def add_socket(app: Flask, answerer: Callable[[], answers.Answerer], room: Room | None) -> None:
    app.config["SOCK_SERVER_OPTIONS"] = channel.LIBRARY_OPTIONS
    seats = conversation.Seats(MOST_CONNECTIONS)

    def start(send: conversation.Send) -> session.Session:
        return session.Session(send, answerer())

    def talk(ws: Any) -> None:
        if room:
            member.attend(ws, room, start)
        else:
            conversation.converse(ws, start, seats, pacing.Allowance())

    Sock(app).route("/ws")(talk)
