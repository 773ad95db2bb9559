"""Limits each student's share of the processor. Past it, requests wait and report progress."""

import time
from collections import deque

from ..conversation import Handler, Id, Send
from ..pacing import Bucket
from .poll import Json, Refused

SHARE, BURST = 0.03, 0.3  # of one core; and the seconds that may be spent at once
MOST_CHARGED = 0.1  # seconds; the class shares a long answer, so its first asker pays no more
MOST_HELD = 64


class Allowance:
    """Wraps a student's handler, and delays requests while her processor time is used up."""

    def __init__(self, inner: Handler, send: Send) -> None:
        self._inner = inner
        self._send = send
        self._seconds = Bucket(SHARE, BURST)
        self._held: deque[tuple[Id, Json]] = deque()

    @property
    def busy(self) -> bool:
        return bool(self._held) or self._inner.busy

    def receive(self, id: Id, message: Json) -> None:
        op = message.get("op")
        if op == "cancel":
            self._held = deque(held for held in self._held if held[0] != message.get("request"))
        if op in ("cancel", "ping"):
            self._inner.receive(id, message)
        elif not self._held and not self._seconds.spend(0):
            self._charge(id, message)
        elif len(self._held) < MOST_HELD:
            self._held.append((id, message))
            self._send({"id": id, "progress": 0})
        else:
            raise Refused(f"at most {MOST_HELD} requests can wait at a time")

    def tick(self) -> None:
        self._inner.tick()
        while self._held and not self._seconds.spend(0):
            self._charge(*self._held.popleft())

    def close(self) -> None:
        self._inner.close()

    def _charge(self, id: Id, message: Json) -> None:
        before = time.thread_time()
        self._inner.receive(id, message)
        self._seconds.spend(min(MOST_CHARGED, time.thread_time() - before))
