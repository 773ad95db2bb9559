"""Who is in the class, what the teacher shows, and the question that is up."""

import itertools
import secrets
import threading
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from ..conversation import Seats, Send
from .poll import Json, Poll, Question, Refused

MOST_STUDENTS = 500  # connections; a student with two tabs has two
MOST_TEACHERS = 16


@dataclass(frozen=True)
class Subject:
    """Both take a teacher's message, and raise ValueError for a bad one."""

    view: Callable[[Json], Json]
    question: Callable[[Json], Question]


@dataclass(frozen=True, eq=False)
class Listener:
    send: Send
    voter: str | None  # None for a teacher


class Room:
    """Every change is sent while the lock is held, so all see changes in one order."""

    def __init__(self, subject: Subject, addresses: Callable[[], list[Json]]) -> None:
        self.subject = subject
        self.addresses = addresses
        self.secret = secrets.token_hex(16)
        self.students = Seats(MOST_STUDENTS)
        self.teachers = Seats(MOST_TEACHERS)
        self._view: Json | None = None
        self._poll: Poll | None = None
        self._listeners: set[Listener] = set()
        # Not from 1: a page that outlives the server must not take a new poll for its old one.
        self._numbers = itertools.count(secrets.randbelow(10**9))
        self._lock = threading.Lock()

    @property
    def is_asking(self) -> bool:
        poll = self._poll
        return poll is not None and poll.phase != "revealed"

    def enter(self, listener: Listener) -> None:
        with self._lock:
            self._listeners.add(listener)
            self._tell(listener)
            self._count()

    def leave(self, listener: Listener) -> None:
        with self._lock:
            self._listeners.discard(listener)
            self._count()

    def drive(self, view: Json) -> None:
        """A question holds the class at its step until it is revealed."""
        with self._lock:
            if not self.is_asking and view != self._view:
                self._view = view
                for listener in self._listeners:
                    listener.send({"view": view})

    def ask(self, question: Question) -> None:
        with self._lock:
            self._poll, self._view = Poll(question, next(self._numbers)), question.view
            self._tell_all()

    def advance(self, op: str) -> None:
        """`close` the vote, ask `again`, `reveal` the answer, or `dismiss` the question."""
        with self._lock:
            poll = self._current()
            if op == "again":
                poll.reopen(next(self._numbers))
            elif op == "dismiss":
                self._poll = None
            else:
                poll.close()
            if op == "reveal" and poll.phase != "revealed":
                poll.phase = "revealed"
                self._view = poll.question.view | {"step": poll.question.verdict(None)["reveal"]}
            self._tell_all()

    def vote(self, voter: str, number: object, answer: Any) -> None:
        with self._lock:
            self._current().vote(number, voter, answer)
            self._count()

    def _current(self) -> Poll:
        if not self._poll:
            raise Refused("no question is being asked")
        return self._poll

    def _tell(self, listener: Listener) -> None:
        poll = self._poll and self._poll.seen_by(listener.voter)
        listener.send({"view": self._view, "poll": poll})

    def _tell_all(self) -> None:
        self._count()
        for listener in self._listeners:
            self._tell(listener)

    def _count(self) -> None:
        voters = {listener.voter for listener in self._listeners} - {None}
        counts = {"joined": len(voters), "answered": len(self._poll.answers) if self._poll else 0}
        for listener in self._listeners:
            if listener.voter is None:
                listener.send({"counts": counts})
