"""Keeps a run's time limit. The time that tracing takes is not charged to the program."""

import time

from .log import Log

PATIENCE = 0.25  # seconds for a traced program to reach its next step, once its time is up


class Clock:
    def __init__(self, seconds: float, log: Log) -> None:
        self._log = log
        self._deadline = time.monotonic() + seconds
        self._started = time.process_time()
        self._has_hurried = False

    @property
    def seconds_left(self) -> float:
        return max(0.0, self._deadline - time.monotonic())

    def refund(self) -> None:
        """Give back the processor time that the run has used so far. Call it at the cut."""
        self._deadline += time.process_time() - self._started

    def is_up(self) -> bool:
        """Return whether the run must end. One that is still traced first loses its tracer."""
        if not self.seconds_left and self._log.is_tracing and not self._has_hurried:
            self._has_hurried = True
            self._deadline = time.monotonic() + PATIENCE
            self._log.refuse_more_steps()
        return not self.seconds_left
