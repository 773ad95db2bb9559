"""Large downloads take turns, so that they leave the network free for votes and steps."""

import threading
from collections import defaultdict
from collections.abc import Callable, Iterator

from flask import Response

AT_ONCE = 2  # for each file, so that those who have begun go on to finish
LONGEST_TURN = 10.0  # seconds; then a slow download goes on beside the next
LONGEST_WAIT = 45.0  # seconds, well inside a browser's patience
PIECE = 64 * 1024
ASK_AGAIN = 202


class Turns:
    def __init__(self, most_waiting: int, give_way: Callable[[], None]) -> None:
        """Let up to `most_waiting` downloads wait, each on a connection.

        Others are told to retry.
        """
        self._give_way = give_way
        self._places = threading.Semaphore(most_waiting)
        self._turns: dict[str, threading.Semaphore] = defaultdict(
            lambda: threading.Semaphore(AT_ONCE)
        )
        self._lock = threading.Lock()

    def send(self, name: str, response: Response) -> Response:
        with self._lock:
            turn = self._turns[name]
        if not turn.acquire(blocking=False) and not self._wait(turn):
            return Response(status=ASK_AGAIN, headers={"Cache-Control": "no-store"})
        once = threading.Lock()

        def end_turn() -> None:
            if once.acquire(blocking=False):
                turn.release()

        timer = threading.Timer(LONGEST_TURN, end_turn)
        timer.daemon = True
        timer.start()
        response.response = self._pieces(response.get_data())
        response.call_on_close(end_turn)
        response.call_on_close(timer.cancel)
        return response

    def _wait(self, turn: threading.Semaphore) -> bool:
        if not self._places.acquire(blocking=False):
            return False
        try:
            return turn.acquire(timeout=LONGEST_WAIT)
        finally:
            self._places.release()

    def _pieces(self, data: bytes) -> Iterator[bytes]:
        """Yield a file in pieces, because a socket's timeout applies to each write."""
        for at in range(0, len(data), PIECE):
            self._give_way()
            yield data[at : at + PIECE]
