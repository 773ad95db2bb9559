"""A process that has loaded the tracer once, and forks a fresh copy of itself for each run."""

import os
import socket

from . import start


def main() -> None:
    """Fork for each message on standard input, which has a run's folder and its three streams."""
    line = socket.socket(fileno=os.dup(0))
    while True:
        try:
            folder, streams, _, _ = socket.recv_fds(line, 65536, 3)
        except ConnectionError:
            return
        if not folder:
            return
        if not (pid := os.fork()):
            break
        for stream in streams:
            os.close(stream)
        try:
            line.send(b"%d" % pid)
            line.send(b"%d" % os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]))
        except ConnectionError:  # whoever asked for the run has gone
            return
    line.close()
    os.setsid()
    try:
        os.chdir(folder)
    except FileNotFoundError:  # the batch was interrupted, and has tidied up
        return
    for number, stream in enumerate(streams):
        os.dup2(stream, number)
        os.close(stream)
    start.main()
