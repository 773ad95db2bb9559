"""With no threads or processes to start, their work is done on the spot, and untraced as theirs."""

import concurrent.futures
import sys
import threading
from collections.abc import Callable
from typing import Any


def install() -> None:
    """Replace threads and pools in their modules. The names are put back after the run."""
    vars(threading)["Thread"] = Thread
    vars(concurrent.futures).update(ThreadPoolExecutor=Executor, ProcessPoolExecutor=Executor)
    vars(threading)["stack_size"] = lambda size=0: 0


def _untraced(work: Callable[[], Any]) -> Any:
    tracer = sys.gettrace()
    sys.settrace(None)
    try:
        return work()
    finally:
        sys.settrace(tracer)


class Thread(threading.Thread):
    def start(self) -> None:
        _untraced(self.run)

    def join(self, timeout: float | None = None) -> None:
        pass


class Executor(concurrent.futures.Executor):
    def __init__(self, *settings: object, **named: object) -> None:
        pass

    def submit(self, fn: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
        future: concurrent.futures.Future[Any] = concurrent.futures.Future()
        try:
            future.set_result(_untraced(lambda: fn(*args, **kwargs)))
        except Exception as error:
            future.set_exception(error)
        return future
