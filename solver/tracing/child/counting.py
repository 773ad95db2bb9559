"""Finds out whether a program has too many steps, several times faster than tracing them."""

import contextlib
import io
import sys
from types import CodeType, FrameType
from typing import Any

from ...languages.line_facts import LineFacts


class _TooMany(BaseException):
    pass


def has_more_steps(code: CodeType, lines: LineFacts, most: int) -> bool:
    """Return whether the code surely takes more than `most` steps, by one untraced run."""
    filename, folded = code.co_filename, lines.folded
    left = most

    def on_call(frame: FrameType, event: str, argument: object) -> Any:
        nonlocal left
        if frame.f_code.co_name[0] == "<" or frame.f_code.co_filename != filename:
            return None
        left -= 2  # the call and its return
        last = 0

        def on_line(frame: FrameType, event: str, argument: object) -> Any:
            nonlocal left, last
            if event == "line":
                line = folded.get(frame.f_lineno)
                if not line or line != last:
                    left -= 1
                    if left < 0:
                        raise _TooMany
                last = line or 0
            return on_line

        return on_line

    sys.settrace(on_call)
    try:
        # Any other error is left for the traced run to report.
        with contextlib.redirect_stdout(io.StringIO()), contextlib.suppress(Exception):
            exec(code, {"__name__": "__main__"})
    except _TooMany:
        return True
    finally:
        sys.settrace(None)
    return False
