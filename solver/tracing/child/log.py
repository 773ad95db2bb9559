"""The file that the parent reads. It is written as the program runs, so a kill loses little."""

import marshal
import os
import threading
from typing import NoReturn

from .. import records
from ..records import Ending, RawStep

CHUNK = 500
MOST_BYTES = 100_000_000


class Log:
    def __init__(self, descriptor: int, most_steps: int) -> None:
        self._most_steps = most_steps
        self.steps: list[RawStep] = []  # not written yet
        self.room = 1  # for how many; it starts small, since early steps matter most
        self._written = self._bytes = 0
        self._file = open(descriptor, "wb", buffering=0)  # noqa: SIM115  # for the life of the process
        self._pid = os.getpid()
        self._lock = threading.RLock()

    @property
    def count(self) -> int:
        return self._written + len(self.steps)

    @property
    def full(self) -> bool:
        return self._written >= self._most_steps or self._bytes > MOST_BYTES

    @property
    def is_own_process(self) -> bool:
        """A forked copy of the program must not write too."""
        return os.getpid() == self._pid

    def write(self, tag: str, content: object = None) -> None:
        if self.is_own_process:
            with self._lock:
                self._bytes += self._file.write(marshal.dumps((tag, content)))  # type: ignore[arg-type]

    def flush(self) -> None:
        if not self.is_own_process:  # its lock may have been copied while it was held
            self.steps.clear()
            return
        with self._lock:
            steps = self.steps[:]
            self.write(records.STEPS, (len(steps), marshal.dumps(steps)))
            del self.steps[: len(steps)]
            self._written += len(steps)
            self.room = min(CHUNK, self._written // 16 + 1, self._most_steps - self._written)

    def end(self, ending: Ending) -> NoReturn:
        """From any thread. The program can catch an exception, but not this."""
        if self.is_own_process:
            self._lock.acquire()
            self.flush()
            self.write(records.END, tuple(ending))
        os._exit(0)
