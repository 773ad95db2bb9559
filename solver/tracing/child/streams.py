"""The program's input and output."""

import codecs
import io
import os
import sys
from collections.abc import Iterator
from types import FrameType
from typing import Any

from .. import records
from ..records import Ending
from .log import Log

MOST_READS_AT_THE_END = 20  # a program that catches the error can ask for ever


def own_frames(frame: FrameType | None, filename: str) -> Iterator[FrameType]:
    """Those of the program, innermost first."""
    while frame:
        if frame.f_code.co_filename == filename:
            yield frame
        frame = frame.f_back


def running_line(frame: FrameType | None, filename: str) -> int:
    return next((own.f_lineno or 0 for own in own_frames(frame, filename)), 0)


class Streams:
    def __init__(self, filename: str, log: Log, typed: str) -> None:
        self.starved_at = 0  # the line that found no more input
        self._filename = filename
        self._log = log
        self._printed = self._empty_reads = 0
        reading, writing = os.pipe()
        os.write(writing, typed.encode())
        os.close(writing)
        os.dup2(reading, 0)
        sys.stdin = io.TextIOWrapper(io.BufferedReader(_Keyboard(self)), "utf-8")
        sys.stdout, sys.stderr = (
            io.TextIOWrapper(_Screen(self, results), "utf-8", "replace", "\n", write_through=True)
            for results in (True, False)
        )

    def show(self, text: str, is_result: bool) -> None:
        frames = list(own_frames(sys._getframe(), self._filename))
        # One line for each function, so that all depths of a recursion share a site.
        site = {frame.f_code.co_name: frame.f_lineno for frame in reversed(frames)}
        lines = (tuple(site.values()) or (0,)) if is_result else ()
        text = text[: records.MOST_OUTPUT + 1 - self._printed]
        self._printed += len(text)
        self._log.write(records.OUTPUT, (self._log.count + 1, text, lines, len(frames)))
        if self._printed > records.MOST_OUTPUT:
            self._log.end(Ending("output", running_line(sys._getframe(), self._filename)))

    def read(self, most: int) -> bytes:
        if data := os.read(0, most):
            self.show(data.decode(), False)  # as a terminal echoes it
            self._log.write(records.BEGIN)
            return data
        self.starved_at = running_line(sys._getframe(), self._filename)
        self._empty_reads += 1
        if self._empty_reads > MOST_READS_AT_THE_END:
            self._log.end(Ending("input", self.starved_at))
        return data


class _Keyboard(io.RawIOBase):
    name = "<stdin>"

    def __init__(self, streams: Streams) -> None:
        self._streams = streams

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._streams.read(len(buffer))
        buffer[: len(data)] = data
        return len(data)


class _Screen(io.BufferedIOBase):
    name = "<stdout>"

    def __init__(self, streams: Streams, results: bool) -> None:
        self._streams = streams
        self._results = results
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        if text := self._decoder.decode(bytes(data)):
            self._streams.show(text, self._results)
        return len(data)
