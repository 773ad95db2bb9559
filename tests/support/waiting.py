import threading
import time


def until(condition, timeout=20):
    """For a change in another process that gives no signal."""
    deadline = time.monotonic() + timeout
    while not condition():
        assert time.monotonic() < deadline, "the condition never held"
        threading.Event().wait(0.02)
