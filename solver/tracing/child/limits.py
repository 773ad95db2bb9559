"""Ends the program when it has had its time or its memory, or when its parent has gone."""

import contextlib
import faulthandler
import os
import signal
import sys
import threading
import time

from ...ending import MOST_MEGABYTES
from .clock import Clock
from .log import Log
from .streams import ending_at

GRACE = 0.5  # seconds after the limit, for a program that is stuck where no thread can run


def enforce(filename: str, log: Log, seconds: float) -> None:
    """Start watching the time, the memory and the parent, whose pipe must still be stdin."""
    clock, main = Clock(seconds, log), threading.get_ident()

    def watch() -> None:
        while not clock.is_up() and _megabytes() < MOST_MEGABYTES:
            time.sleep(0.02)
        cause = "memory" if clock.seconds_left else "time"
        log.end(ending_at(cause, sys._current_frames().get(main), filename))

    def set_backstop() -> None:
        faulthandler.dump_traceback_later(clock.seconds_left + GRACE, file=2, exit=True)

    def refund() -> None:
        clock.refund()
        set_backstop()

    log.on_cut = refund
    threading.Thread(target=watch, daemon=True).start()
    threading.Thread(target=_die_with_parent, args=[os.dup(0)], daemon=True).start()
    # These need no interpreter lock. They write the running line to the real standard error.
    faulthandler.enable(2)
    set_backstop()
    if sys.platform != "win32":
        import resource

        with contextlib.suppress(ValueError, OSError):  # macOS refuses it
            resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEGABYTES * 1_500_000,) * 2)


def _megabytes() -> float:
    if sys.platform == "win32":
        return 0
    if sys.platform == "linux":  # where the peak would be that of the parent
        with contextlib.suppress(OSError), open("/proc/self/statm", "rb") as pages:
            return int(pages.read().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6
        return 0
    import resource

    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / (1e6 if sys.platform == "darwin" else 1e3)


def _die_with_parent(pipe: int) -> None:
    os.read(pipe, 1)
    if sys.platform != "win32":
        os.killpg(0, signal.SIGKILL)
    os._exit(1)
