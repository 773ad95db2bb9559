"""Builds the Flask app: its guards, its pages and its socket."""

import os
from collections.abc import Mapping, Sequence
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
    from solver.teaching import bugs
else:
    from ..server import channel, conversation, guards, pacing
    from ..server.classroom import member
    from ..server.classroom.room import Room
    from ..solver.answering import answers, session, shared_replies
    from ..solver.programs.offered import OfferedProgram
    from ..solver.teaching import bugs

MOST_CONNECTIONS = 1000


def create_app(
    hosts: Sequence[str] = (), *, program: OfferedProgram | None = None, room: Room | None = None
) -> Flask:
    """`hosts` are served besides loopback and those in QUEENSTEP_HOSTS."""
    app = Flask("queenstep", root_path=str(ROOT))
    app.url_map.strict_slashes = False
    guards.install(app, [*hosts, *os.environ.get("QUEENSTEP_HOSTS", "").replace(",", " ").split()])
    offered = bugs.offered() | ({"file": program} if program else {})
    add_pages(app, offered, has_class=bool(room))
    add_socket(app, offered, room)
    if room:
        add_class_pages(app, room)
    return app


def add_socket(app: Flask, offered: Mapping[str, OfferedProgram], room: Room | None) -> None:
    app.config["SOCK_SERVER_OPTIONS"] = channel.LIBRARY_OPTIONS
    seats = conversation.Seats(MOST_CONNECTIONS)
    shared = shared_replies.SharedReplies() if room else None

    def start(send: conversation.Send) -> session.Session:
        return session.Session(send, answers.Answerer(offered, shared))

    def talk(ws: Any) -> None:
        if room:
            member.attend(ws, room, start)
        else:
            conversation.converse(ws, start, seats, pacing.Allowance())

    Sock(app).route("/ws")(talk)
