"""A child process's input and output. Its own processes may write too, so a thread reads a pipe."""

import codecs
import os
import sys
import threading

from .log import Log
from .streams import Streams

MARKER = b"\xff"  # sent down the pipe to learn when it is empty; UTF-8 never has this byte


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
