"""The two ways in which a request can fail to get its answer."""

from collections.abc import Callable


class BadRequest(ValueError):
    """The message names what was wrong, and is fit to show to the user."""


class NotReady(Exception):
    """The answer needs work that runs elsewhere. Ask again when `poll` gives 1.

    `poll` gives the share that is done, and tells the workers that someone still waits.
    """

    def __init__(self, poll: Callable[[], float]) -> None:
        super().__init__()
        self.poll = poll
