"""One socket in a classroom. It takes the class's messages, and passes the others on."""

import secrets
from collections.abc import Callable
from typing import Any

from flask import request

from ..conversation import Handler, Id, Send, converse
from ..pacing import Allowance
from .poll import Json, Refused
from .room import Listener, Room

# Small, so that one student who floods the server cannot slow the others.
STUDENT = Allowance(messages_per_second=60, cpu_share=0.03, cpu_burst=0.3)
LONGEST_VOTER = 64

_TEACHERS_OPS = ("drive", "ask", "close", "again", "reveal", "dismiss", "addresses")


def attend(ws: Any, room: Room, start: Callable[[Send], Handler]) -> None:
    """The secret comes as a subprotocol: it is in no address, and is known before a seat is."""
    offered = request.headers.get("Sec-WebSocket-Protocol", "").replace(",", " ").split()
    teaches = any(secrets.compare_digest(one.encode(), room.secret.encode()) for one in offered)
    seats, allowance = (room.teachers, Allowance()) if teaches else (room.students, STUDENT)
    converse(ws, lambda send: Member(room, send, start(send), teaches), seats, allowance)


class Member:
    def __init__(self, room: Room, send: Send, inner: Handler, teaches: bool) -> None:
        self._room = room
        self._send = send
        self._inner = inner
        self._teaches = teaches
        self._listener: Listener | None = None

    @property
    def busy(self) -> bool:
        return self._inner.busy

    def receive(self, id: Id, message: Json) -> None:
        op = message.get("op")
        try:
            if op == "answer" and self._room.is_asking and not self._teaches:
                raise Refused("answers are not given out while the class is being asked")
            if op in _TEACHERS_OPS:
                self._send({"id": id, **self._teach(str(op), message)})
            elif op in ("join", "vote"):
                self._send({"id": id, **(self._join if op == "join" else self._vote)(message)})
            else:
                self._inner.receive(id, message)
        except (Refused, ValueError) as error:
            self._send({"id": id, "error": {"message": str(error)}})

    def tick(self) -> None:
        self._inner.tick()

    def close(self) -> None:
        if self._listener:
            self._room.leave(self._listener)
        self._inner.close()

    def _join(self, message: Json) -> Json:
        """Only once, so that one socket is one voter."""
        voter = message.get("voter")
        if not self._teaches and not (isinstance(voter, str) and 0 < len(voter) <= LONGEST_VOTER):
            raise Refused(f"voter must be a string of 1 to {LONGEST_VOTER} characters")
        if not self._listener:
            self._listener = Listener(self._send, None if self._teaches else voter)
            self._room.enter(self._listener)
        return {"teacher": self._teaches}

    def _vote(self, message: Json) -> Json:
        if not self._listener or self._listener.voter is None:
            raise Refused("only a student who has joined can vote")
        self._room.vote(self._listener.voter, message.get("poll"), message.get("answer"))
        return {}

    def _teach(self, op: str, message: Json) -> Json:
        room = self._room
        if not self._teaches:
            raise Refused(f"only the teacher can {op}")
        if op == "addresses":
            return {"addresses": room.addresses()}
        if op == "drive":
            room.drive(room.subject.view(message))
        elif op == "ask":
            room.ask(room.subject.question(message))
        else:
            room.advance(op)
        return {}
