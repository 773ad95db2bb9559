"""Runs one websocket: JSON objects in and out, at a fair pace, within a limit on connections."""

import threading
import time
from collections.abc import Callable
from typing import Any, Protocol

import msgspec

from .channel import Channel, Closed
from .pacing import Allowance, Pacer

BUSY_TICK = 0.05
TICK_PER_SEAT = 0.0015  # a full room that waits must leave the cores to what it waits for
IDLE_TICK = 2.0
TRY_AGAIN_LATER = 1013

Id = int | float | str | None
Send = Callable[[dict[str, Any]], None]


class Handler(Protocol):
    @property
    def busy(self) -> bool:
        """Whether `tick` has work to watch."""

    def receive(self, id: Id, message: dict[str, Any]) -> None: ...
    def tick(self) -> None: ...
    def close(self) -> None: ...


class Seats:
    """A limit on the sockets that are open at once."""

    def __init__(self, most: int) -> None:
        self.most = most
        self.taken = 0
        self._lock = threading.Lock()

    @property
    def full(self) -> bool:
        return self.taken >= self.most

    def take(self) -> bool:
        with self._lock:
            free = not self.full
            self.taken += free
            return free

    def leave(self) -> None:
        with self._lock:
            self.taken -= 1


def converse(ws: Any, start: Callable[[Send], Handler], seats: Seats, allowance: Allowance) -> None:
    channel = Channel(ws)
    if not seats.take():
        channel.close(TRY_AGAIN_LATER, f"the server takes {seats.most} connections at a time")
        return

    def send(message: dict[str, Any]) -> None:
        channel.send(msgspec.json.encode(message).decode())

    try:
        handler = start(send)
        try:
            _listen(channel, handler, send, Pacer(allowance), seats)
        except Closed:
            pass
        finally:
            handler.close()
    finally:
        seats.leave()
        channel.close()


def _listen(channel: Channel, handler: Handler, send: Send, pacer: Pacer, seats: Seats) -> None:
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
        if pause := pacer.pause(text is not None):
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
