"""Defines the two ways in which a request can fail to get its answer."""

import time
from collections.abc import Callable, Sequence
from typing import TypeVar

T = TypeVar("T")


class BadRequest(ValueError):
    """Reports a request that cannot be answered. `phrases` give the message in each language."""

    def __init__(self, message: str, phrases: Sequence[object] = ()) -> None:
        super().__init__(message)
        self.phrases = phrases
        self.fields: dict[str, object] = {}  # more for the reply's `error`


class NotReady(Exception):
    """Reports that an answer needs work that runs elsewhere. Ask again when `poll` returns 1.

    `poll` returns the share that is done, and tells the workers that someone still waits.
    """

    def __init__(self, poll: Callable[[], float]) -> None:
        super().__init__()
        self.poll = poll


def wait_for(work: Callable[[], T], progress: Callable[[float], None] = lambda done: None) -> T:
    """Return the result of `work`, and block for whatever it has to wait for."""
    while True:
        try:
            return work()
        except NotReady as wait:
            while (done := wait.poll()) < 1:
                progress(done)
                time.sleep(0.01)
