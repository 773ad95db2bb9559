"""Runs a program in a child process, and reads back what happened."""

import contextlib
import json
import marshal
import os
import re
import signal
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from ..children import command
from . import records
from .launch import Launch
from .lines import Lines
from .records import Ending, Printed, RawStep, Shared
from .script import Script

GRACE = 2.0  # the child ends itself at the limit; this is for one that cannot


@dataclass(eq=False)
class Trace:
    """One run. Its last step is a line 0, which stands for the end."""

    script: Script
    launch: Launch
    n: int | None
    seconds: float
    ending: Ending = field(default_factory=lambda: Ending("killed"))
    chunks: list[bytes] = field(default_factory=list)
    steps: int = 0
    cut: bool = False
    functions: list[tuple[str, tuple[str, ...]]] = field(default_factory=lambda: [("", ())])
    recursions: dict[int, set[int]] = field(default_factory=dict)
    printed: list[Printed] = field(default_factory=list)
    begins_at: int = 0  # the first of `printed` that can be a result
    shared: list[Shared] = field(default_factory=list)

    @cached_property
    def lines(self) -> Lines:
        return Lines(self.script.tree)

    @cached_property
    def searchers(self) -> frozenset[int]:
        """The recursive functions, but for those that only serve another one."""
        around = self.recursions
        return frozenset(
            function
            for function, others in around.items()
            if all(function in around[other] for other in others & around.keys())
        )

    def raw_steps(self, first_chunk: int = 0) -> Iterator[RawStep]:
        for chunk in self.chunks[first_chunk:]:
            yield from marshal.loads(chunk)


def run(script: Script, launch: Launch, n: int | None, seconds: float) -> Trace:
    trace = Trace(script, launch, n, seconds)
    if script.problem:
        trace.ending = script.problem
    else:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            log, errors = Path(folder, "log"), Path(folder, "errors")
            log.touch()
            _execute(_job(trace, log), errors, seconds + GRACE)
            _read(trace, log)
            if trace.ending.cause == "killed":
                trace.ending = _last_words(errors, script.path)
    if trace.ending.cause == "time":
        trace.ending = Ending("time", _looping_line(trace))
    _close(trace)
    return trace


def _job(trace: Trace, log: Path) -> dict[str, Any]:
    launch, n = trace.launch, trace.n
    return {
        "file": trace.script.path,
        "text": trace.script.text,
        "log": str(log),
        "seconds": trace.seconds,
        "n": n,
        "input": f"{n}\n" if launch.takes_n else "",
        "arguments": [*launch.option.split(), str(n)] if launch.how == "argument" else [],
        "call": launch.call,
        "line": launch.line,
        "replace": launch.literal,
    }


def _execute(job: dict[str, Any], errors: Path, seconds: float) -> None:
    # Equal hashes give equal steps on each run. The libraries must not open a window, or threads.
    settings = {"PYTHONHASHSEED": "0", "MPLBACKEND": "Agg", "OPENBLAS_NUM_THREADS": "1"}
    with (
        errors.open("wb") as sink,
        subprocess.Popen(
            command("tracing.child.start"),
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=sink,
            env=os.environ | settings,
            start_new_session=True,
        ) as process,
    ):
        try:
            assert process.stdin
            process.stdin.write(json.dumps(job).encode() + b"\n")
            process.stdin.flush()  # it stays open: when it closes, the child knows that we are gone
            with contextlib.suppress(subprocess.TimeoutExpired):
                process.wait(seconds)
        finally:
            process.kill()
            if sys.platform != "win32":
                with contextlib.suppress(OSError):
                    os.killpg(process.pid, signal.SIGKILL)


def _read(trace: Trace, log: Path) -> None:
    with log.open("rb") as stream, contextlib.suppress(EOFError, ValueError):
        while True:
            tag, content = marshal.load(stream)
            match tag:
                case records.STEPS:
                    trace.steps += content[0]
                    trace.chunks += [content[1]] if content[0] else []
                case records.OUTPUT:
                    trace.printed.append(Printed(*content))
                case records.FUNCTION:
                    trace.functions.append(content)
                case records.RECURSES:
                    trace.recursions[content[0]] = content[1]
                case records.BEGIN:
                    trace.begins_at = len(trace.printed)
                case records.SHARED:
                    trace.shared.append(Shared(*content))
                case records.CUT:
                    trace.cut = True
                case records.END:
                    trace.ending = Ending(*content)


def _last_words(errors: Path, path: str) -> Ending:
    """Of a child that could not write its ending: Python's fault handler names the line."""
    with errors.open("rb") as stream:
        stream.seek(max(0, errors.stat().st_size - 100_000))
        text = stream.read().decode(errors="replace")
    name = Path(path).name.encode("ascii", "backslashreplace").decode()
    found = re.search(re.escape(name) + r'", line (\d+)', text)
    return Ending("time" if "Timeout (" in text else "killed", int(found[1]) if found else 0)


def _looping_line(trace: Trace) -> int:
    """The head of the outermost loop that the last steps go round, rather than any line in it."""
    depth, lines = 0, []
    for kind, line, _, _ in trace.raw_steps(-6):
        if kind == records.LINE:
            lines.append((depth, line))
        else:
            depth += 1 if kind <= records.RESUME else -1
    repeated = [place for place, times in Counter(lines).items() if times > 20]
    still_there = any(line == trace.ending.line for _, line in repeated)
    return min(repeated)[1] if still_there else trace.ending.line


def _close(trace: Trace) -> None:
    """Gives a last step to a run that did not reach its own."""
    if not trace.chunks or marshal.loads(trace.chunks[-1])[-1][:2] != (records.LINE, 0):
        trace.chunks.append(marshal.dumps([(records.LINE, 0, None, None)]))
        trace.steps += 1
