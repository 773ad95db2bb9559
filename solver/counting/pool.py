"""Count batches of paths in worker processes, for as long as someone waits for them."""

import json
import os
import subprocess
import sys
import threading
import time
from collections import deque
from collections.abc import Callable

from ..errors import BadRequest
from ..position import Columns
from ..subprocesses import command
from .subtree import Size

LEASE_SECONDS = 2.0  # longer than a crowded server leaves between two polls
MOST_WORKERS = 8
MOST_FAILURES = 5  # in a row; a worker that is killed now and then costs only its batch


def cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class Pool:
    """Runs counting processes while someone polls.

    Without polls they stop, and keep their results.
    """

    def __init__(
        self,
        n: int,
        batches: list[list[Columns]],
        store: Callable[[list[Columns], list[Size]], None],
    ) -> None:
        self._n = n
        self._store = store
        self._todo = deque(batches)
        self._batches = len(batches)
        self._done = 0
        self._failures = 0
        self._workers = 0
        self._lease = 0.0
        self._lock = threading.Lock()

    def poll(self) -> float:
        """Start workers as needed, and return the share of the batches that is counted."""
        with self._lock:
            if self._failures >= MOST_FAILURES:
                self._failures = 0
                raise BadRequest(f"counting n={self._n} failed: its worker processes keep dying")
            self._lease = time.monotonic() + LEASE_SECONDS
            while self._workers < min(cores(), MOST_WORKERS, len(self._todo)):
                self._workers += 1
                threading.Thread(target=self._work, name="count", daemon=True).start()
            return self._done / self._batches

    def _take(self) -> list[Columns] | None:
        with self._lock:
            return self._todo.popleft() if self._todo and time.monotonic() < self._lease else None

    def _work(self) -> None:
        batch = None
        try:
            with subprocess.Popen(
                command("counting.worker"),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                text=True,
                # Ctrl-C is for the parent. In a session of its own, Linux would ignore its `nice`.
                process_group=0,
            ) as process:
                assert process.stdin and process.stdout
                while batch := self._take():
                    print(json.dumps([self._n, batch]), file=process.stdin, flush=True)
                    sizes = [Size(*pair) for pair in json.loads(process.stdout.readline())]
                    self._store(batch, sizes)
                    with self._lock:
                        self._done += 1
                        self._failures = 0
        except (OSError, ValueError):
            with self._lock:
                self._failures += 1
                if batch:
                    self._todo.appendleft(batch)
        finally:
            with self._lock:
                self._workers -= 1
