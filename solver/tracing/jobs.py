"""Work that runs in the background, each piece once. The latest results are kept."""

import threading
from collections.abc import Callable, Hashable
from concurrent.futures import Future
from typing import Any, TypeVar

from ..errors import BadRequest, NotReady

T = TypeVar("T")

MOST_JOBS = 8  # running, and as many again that are done


class Jobs:
    def __init__(self, weigh: Callable[[object], int], most_weight: int) -> None:
        self._weigh = weigh
        self._most_weight = most_weight
        self._jobs: dict[Hashable, Future[Any]] = {}
        self._lock = threading.Lock()

    def result(self, key: Hashable, work: Callable[[], T]) -> T:
        """Starts `work` unless `key` is known. Raises NotReady until it is done."""
        with self._lock:
            job = self._jobs.pop(key, None)
            if job is None:
                if sum(not other.done() for other in self._jobs.values()) >= MOST_JOBS:
                    raise BadRequest("too many runs of the program are going on; try again soon")
                job = Future()
                threading.Thread(target=_work, args=[job, work], daemon=True).start()
            self._forget()
            self._jobs[key] = job
        if not job.done():
            raise NotReady(lambda: float(job.done()))
        result: T = job.result()
        return result

    def _forget(self) -> None:
        """The least recently used go first."""
        done = {
            key: self._weigh(job.exception() or job.result())
            for key, job in self._jobs.items()
            if job.done()
        }
        while len(done) > 2 and (len(done) > MOST_JOBS or sum(done.values()) > self._most_weight):
            oldest = next(iter(done))
            del done[oldest], self._jobs[oldest]


def _work(job: Future[T], work: Callable[[], T]) -> None:
    try:
        job.set_result(work())
    except Exception as error:
        job.set_exception(error)
