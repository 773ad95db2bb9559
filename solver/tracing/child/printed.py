"""Collects what is printed while a judge calls a program's function."""

import io
import sys
from types import FrameType
from typing import Any

MOST_KEPT = 20_000  # characters for one statement


class OutputCollector(io.TextIOBase):
    """Collects output, and tells the program's own from that of the example which calls it."""

    def __init__(self, filename: str) -> None:
        self._filename = filename
        self._all = self._outside = ""

    def write(self, text: str) -> int:
        if len(self._all) < MOST_KEPT:
            self._all += text
        elif len(self._outside) >= MOST_KEPT:
            return len(text)
        frame: FrameType | None = sys._getframe(1)
        while frame and frame.f_code.co_filename != self._filename:
            frame = frame.f_back
        if not frame:
            self._outside += text
        return len(text)

    def __getattr__(self, name: str) -> Any:
        return getattr(sys.__stdout__, name)  # such as `buffer`, which leads back here

    def take(self) -> tuple[str, str]:
        """Return all output since the last call, and the part that the example itself printed."""
        taken = self._all[:MOST_KEPT], self._outside[:MOST_KEPT]
        self._all = self._outside = ""
        return taken
