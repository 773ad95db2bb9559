"""The child process of one run. Its job comes on standard input, and its records go out."""

import atexit
import codecs
import json
import os
import sys
import threading
from functools import partial
from typing import Any

from ...ending import Ending
from . import limits, program
from .endings import ending_of
from .log import Log
from .streams import Streams


def main() -> None:
    job = json.loads(sys.stdin.readline())
    filename = job["path"]
    file = open(os.dup(1), "wb", buffering=0)  # noqa: SIM115  # for the life of the process
    # The program can catch an exception, but not this way out.
    log = Log(lambda tag, record: file.write(record), partial(os._exit, 0), job["most_steps"])
    text, lines = program.prepare(job, log)
    if job.get("replace"):
        _hand_on_size(job)
    limits.enforce(filename, log, job["seconds"])
    streams = PipedStreams(filename, log, job.get("input", ""))
    ending = Ending("done")

    # This is the last to run: after the program's threads, executors and `atexit` functions.
    @atexit.register
    def finish() -> None:
        streams.finish()
        log.end(ending)

    try:
        program.run(job, text, lines, log, streams)
    except BaseException as error:
        ending = ending_of(error, filename, streams.starved_at)


MARKER = b"\xff"  # sent down the pipe to learn when it is empty; UTF-8 never has this byte


def _hand_on_size(job: dict[str, Any]) -> None:
    """Arrange for the program's own child processes to get n in their text too."""
    paths = [os.path.join(os.path.dirname(__file__), "spawned"), os.environ.get("PYTHONPATH")]
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, paths))
    os.environ["QUEENSTEP_REPLACE"] = json.dumps([job["path"], job["replace"], job["n"]])


class PipedStreams(Streams):
    def __init__(self, filename: str, log: Log, typed: str) -> None:
        super().__init__(filename, log)
        self._main = threading.get_ident()
        self._emptied = threading.Semaphore(0)
        reading, writing = os.pipe()
        os.write(writing, typed.encode())
        os.close(writing)
        os.dup2(reading, 0)
        reading, self._pipe = os.pipe()
        os.dup2(self._pipe, 1)
        threading.Thread(target=self._empty_pipe, args=[reading], daemon=True).start()

    def _fetch(self) -> None:
        os.write(self._pipe, MARKER)
        self._emptied.acquire(timeout=1)

    def _empty_pipe(self, pipe: int) -> None:
        decoder = codecs.getincrementaldecoder("utf-8")("replace")
        while data := os.read(pipe, 65536):
            if text := decoder.decode(data.replace(MARKER, b"")):
                self.show(text, True, sys._current_frames().get(self._main))
            if data.endswith(MARKER):
                self._emptied.release()
