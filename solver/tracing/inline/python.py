"""Runs one Python program in this interpreter, within its limits."""

import atexit
import codecs
import contextlib
import os
import random
import signal
import sys
import tempfile
import traceback
from collections.abc import Callable, Iterator
from types import FrameType
from typing import Any, NoReturn

import queenstep_host as host

from ...ending import Ending
from .. import records
from ..child import program
from ..child.clock import Clock
from ..child.endings import ending_of
from ..child.examples import SEED
from ..child.folder import lay_out
from ..child.log import Log
from ..child.streams import Streams, ending_at
from . import one_thread
from .restoring import import_ahead, restored

RECURSION_LIMIT = 1000


class Ended(BaseException):
    """Stops a run. A program that catches it gets it again, and in the end loses its worker."""


def run_python(job: dict[str, Any]) -> bytes:
    """Run a job, and return its records. The host gets them too, as they are written."""
    written = bytearray()
    sent = 0

    def send(tag: str, record: bytes) -> None:
        nonlocal sent
        written.extend(record)
        if tag != records.OUTPUT:  # which can come in a flood, and goes with the next
            host.record(bytes(written[sent:]))
            sent = len(written)

    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder,
        contextlib.chdir(folder),
    ):
        lay_out(folder, [(job["path"], job["text"]), *job["files"]])
        _run(job | {"folder": folder}, Log(send, _leave, job["most_steps"]))
    return bytes(written)


def _run(job: dict[str, Any], log: Log) -> None:
    filename = job["path"]
    text, lines = program.prepare(job, log)
    import_ahead(text + job.get("setting", "").replace("\\n", "\n"))

    clock = Clock(job["seconds"], log)

    def set_alarm() -> None:
        host.arm(clock.seconds_left, signal.SIGALRM.value, signal.SIGUSR1.value)

    def refund() -> None:
        clock.refund()
        set_alarm()
        host.cut()

    def stop(cause: str) -> Callable[[int, FrameType | None], None]:
        def handle(number: int, frame: FrameType | None) -> None:
            ending = ending_at(cause, frame, filename)
            if cause == "time" and not clock.is_up():
                set_alarm()
            elif ending.line or not log.has_ended:
                log.end(ending)

        return handle

    log.on_cut = refund
    with _descriptors(job.get("input", "")) as screen, restored(), contextlib.suppress(Ended):
        streams = FileStreams(filename, log, screen)
        one_thread.install()
        sys.maxsize = 2**63 - 1  # it often stands for infinity, which 32 bits are too few for
        random.seed(SEED)
        atexit._clear()  # so that only the program's own are run
        sys.setrecursionlimit(RECURSION_LIMIT + sum(1 for _ in traceback.walk_stack(None)))
        signal.signal(signal.SIGALRM, stop("time"))
        signal.signal(signal.SIGUSR1, stop("memory"))
        set_alarm()
        ending = Ending("done")
        try:
            program.run(job, text, lines, log, streams)
            atexit._run_exitfuncs()
        except BaseException as error:
            ending = ending_of(error, filename, streams.starved_at)
        finally:
            host.disarm()
        if not log.has_ended:
            streams.finish()
            log.end(ending)


def _leave() -> NoReturn:
    raise Ended


@contextlib.contextmanager
def _descriptors(typed: str) -> Iterator[int]:
    """Put files behind descriptors 0 and 1, and return the second to read."""
    kept = [os.dup(0), os.dup(1)]
    with (
        tempfile.TemporaryFile(buffering=0) as keyboard,
        tempfile.TemporaryFile(buffering=0) as screen,
    ):
        os.pwrite(keyboard.fileno(), typed.encode(), 0)
        os.dup2(keyboard.fileno(), 0)
        os.dup2(screen.fileno(), 1)
        try:
            yield screen.fileno()
        finally:
            for number, descriptor in enumerate(kept):
                os.dup2(descriptor, number)
                os.close(descriptor)


class FileStreams(Streams):
    def __init__(self, filename: str, log: Log, screen: int) -> None:
        super().__init__(filename, log)
        self._screen = screen
        self._fetched = 0
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")

    def _fetch(self) -> None:
        while data := os.pread(self._screen, 65536, self._fetched):
            self._fetched += len(data)
            self.show(self._decoder.decode(data), True, sys._getframe())
