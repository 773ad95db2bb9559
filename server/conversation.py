"""Runs one websocket: JSON objects in and out, at a fair pace, within a limit on connections."""

import threading
import time
from collections.abc import Callable
from typing import Any, Protocol

import msgspec

from .channel import Channel, Closed
from .pacing import Bucket

BUSY_TICK = 0.05
TICK_PER_SEAT = 0.0015  # a full room that waits must leave the cores to what it waits for
IDLE_TICK = 2.0
TRY_AGAIN_LATER = 1013
MESSAGES_PER_SECOND = 2000  # a page at top speed sends about 250

Id = int | float | str | None
Send = Callable[[dict[str, Any]], None]


class Handler(Protocol):
    @property
    def busy(self) -> bool:
        """Return whether there is pending work, for which `tick` must be called."""

    def receive(self, id: Id, message: dict[str, Any]) -> None: ...
    def tick(self) -> None: ...
    def close(self) -> None: ...


class Seats:
    """Limits the number of sockets that are open at once."""

    def __init__(self, most: int) -> None:
        self.most = most
        self.taken = 0
        self._freed = threading.Condition()

    @property
    def full(self) -> bool:
        return self.taken >= self.most

    def take(self, patience: float) -> bool:
        with self._freed:
            free = self._freed.wait_for(lambda: not self.full, patience)
            self.taken += free
            return free

    def leave(self) -> None:
        with self._freed:
            self.taken -= 1
            self._freed.notify()


def converse(
    ws: Any,
    start: Callable[[Send], Handler],
    seats: Seats,
    rate: float = MESSAGES_PER_SECOND,
    patience: float = 0,
) -> None:
    """Serve a websocket at up to `rate` messages a second. Wait `patience` seconds for a seat."""
    channel = Channel(ws)
    if not seats.take(patience):
        channel.close(TRY_AGAIN_LATER, f"the server takes {seats.most} connections at a time")
        return

    def send(message: dict[str, Any]) -> None:
        channel.send(msgspec.json.encode(message).decode())

    try:
        handler = start(send)
        try:
            _listen(channel, handler, send, Bucket(rate, rate), seats)
        except Closed:
            pass
        finally:
            handler.close()
    finally:
        seats.leave()
        channel.close()


def _listen(channel: Channel, handler: Handler, send: Send, messages: Bucket, seats: Seats) -> None:
    ticked = 0.0
    while True:
        tick = max(BUSY_TICK, TICK_PER_SEAT * seats.taken)
        text = channel.receive(tick if handler.busy else IDLE_TICK)
        if text is not None:
            try:
                id, message = _decode(text)
            except ValueError as error:
                send({"id": None, "error": {"message": str(error)}})
            else:
                handler.receive(id, message)
        if handler.busy and time.monotonic() - ticked >= tick:
            ticked = time.monotonic()
            handler.tick()
        if pause := messages.spend(text is not None):
            time.sleep(pause)


def _decode(text: str | bytes) -> tuple[Id, dict[str, Any]]:
    if isinstance(text, bytes):
        raise ValueError("a message must be JSON text, not binary")
    try:
        message = msgspec.json.decode(text)
    except RecursionError:
        raise ValueError("the message is nested too deeply") from None
    except msgspec.DecodeError as error:
        raise ValueError(f"the message is not valid JSON: {error}") from None
    if not isinstance(message, dict):
        raise ValueError("a message must be a JSON object")
    id = message.get("id")
    if isinstance(id, bool | list | dict):
        raise ValueError("id must be a number or a string")
    return id, message
