"""The Runner for `check` on Linux: starting Python is most of what a short run costs."""

import contextlib
import os
import signal
import socket
import subprocess
import sys
from collections.abc import Callable, Iterator
from functools import cache
from typing import IO

from ..subprocesses import command
from .child_runner import SETTINGS, run_in_child
from .runner import Job, Runner
from .trace import Trace


def run_in_fork(job: Job, cancelled: Callable[[], bool] = lambda: False) -> Trace:
    """Run a job in a forked process, and return its trace. Only one thread may use this."""
    return run_in_child(job, cancelled, _fork)


FASTEST_RUNNER: Runner = run_in_fork if sys.platform == "linux" else run_in_child


class _Fork:
    """Imitates as much of `subprocess.Popen` as a run needs."""

    def __init__(self, line: socket.socket, stdin: IO[bytes]) -> None:
        self._line = line
        self.stdin: IO[bytes] | None = stdin
        self.pid = int(line.recv(32) or 0)
        self.returncode: int | None = None

    def wait(self) -> int:
        self.returncode = int(self._line.recv(32) or -signal.SIGKILL)
        return self.returncode

    def kill(self) -> None:
        if self.returncode is None:
            with contextlib.suppress(OSError):
                os.kill(self.pid, signal.SIGKILL)


@cache
def _server() -> tuple[socket.socket, "subprocess.Popen[bytes]"]:
    """Start the process that forks. It ends when this process does, as its socket closes."""
    ours, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
    with theirs:
        process = subprocess.Popen(
            command("tracing.child.forks"),
            stdin=theirs.fileno(),
            stdout=subprocess.DEVNULL,
            env=os.environ | SETTINGS,
            start_new_session=True,
        )
    return ours, process


@contextlib.contextmanager
def _fork(log: IO[bytes], errors: IO[bytes]) -> Iterator[_Fork]:
    line, _ = _server()
    reading, writing = os.pipe()
    fork = None
    try:
        with open(writing, "wb") as stdin:
            with open(reading, "rb"):
                socket.send_fds(line, [os.getcwdb()], [reading, log.fileno(), errors.fileno()])
            fork = _Fork(line, stdin)
            if not fork.pid:
                raise OSError("Python did not start")
            yield fork
    finally:
        # After a run that had to be ended, an answer may still be on its way down this line.
        if not fork or fork.returncode != 0:
            _server.cache_clear()
