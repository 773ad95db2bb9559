"""The Runner for marking: the page's Python, under a Deno that may touch no disk and no network.

Each interpreter is a process of its own. It starts from an image of Python's memory, which is
several times faster than starting Python. static/js/runner/marking.js is the other end.
"""

import contextlib
import json
import os
import subprocess
import threading
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from .. import libraries
from ..ending import Ending
from ..languages.javascript import engine
from ..languages.known import language_of
from ..languages.python import PYTHON
from . import records
from .child_runner import FROM_OUTSIDE, longest_seconds, run_in_child
from .records import Record
from .runner import Interrupted, Job
from .trace import Trace, read, records_in

ENTRY = engine.ENTRY.with_name("marking.js")
START_SECONDS = 60.0
_DEATHS = {  # by the exit codes of marking.js
    3: Ending("memory"),
    4: Ending("outside", 0, "RecursionError"),
    5: Ending("outside", 0, "PermissionError"),
}
V8_FLAGS = (
    "--disallow-code-generation-from-strings",  # so that Python has no way into JavaScript
    "--stack-size=3800",  # enough for 1,000 calls through `functools.cache`
    # An interpreter's life is too short for the optimising compiler to pay for itself.
    "--no-wasm-tier-up",
    "--no-wasm-dynamic-tiering",
)


def make_image(folder: Path) -> None:
    """Write the image of a started Python into a folder. Raise libraries.Unavailable."""
    libraries.build()
    (folder / "solver.zip").write_bytes(libraries.solver_as_zip())
    try:
        done = subprocess.run(
            _command(folder, "image"), capture_output=True, env=_environment(folder)
        )
    except OSError as error:
        raise libraries.Unavailable(f"Deno does not start: {error.strerror}") from None
    if done.returncode:
        said = " ".join(done.stderr.decode(errors="replace").split())[:200]
        raise libraries.Unavailable(f"Deno ended with status {done.returncode}: {said}")
    (folder / "image").write_bytes(done.stdout)


class Sandbox:
    """Runs the jobs of one student at a time. The teacher's jobs have their own interpreter."""

    def __init__(self, folder: Path) -> None:
        """Use the image that `make_image` has written into the folder."""
        self._students, self._teachers = _Interpreter(folder), _Interpreter(folder)
        self._files: dict[str, str] = {}

    @contextlib.contextmanager
    def for_files_in(self, home: Path) -> Iterator[None]:
        """Give the jobs of this block a fresh interpreter, which has a copy of this folder."""
        self._files = {
            file.relative_to(home).as_posix(): file.read_bytes().decode(errors="surrogateescape")
            for file in sorted(home.rglob("*"))
            if file.is_file()
        }
        try:
            yield
        finally:
            self._students.stop()

    def __call__(self, job: Job, cancelled: Callable[[], bool]) -> Trace:
        if language_of(job.path) is not PYTHON:
            return run_in_child(job, cancelled)  # in a Deno that has no permissions either
        job = replace(job, path=Path(job.path).name)
        if job.is_teachers:
            return self._teachers.run(job)
        own = [(name, text) for name, text in self._files.items() if name != job.path]
        return self._students.run(replace(job, files=(*own, *job.files)))


class _Interpreter:
    """Holds one Deno process, which is started when a job needs it."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._process: subprocess.Popen[bytes] | None = None

    def run(self, job: Job) -> Trace:
        process = self._process or self._start()
        assert process.stdin
        with contextlib.suppress(OSError):  # that it has ended shows below
            process.stdin.write(json.dumps(job.as_json()).encode() + b"\n")
            process.stdin.flush()
        written, death = self._read(longest_seconds(job))
        if not written:
            raise Interrupted("the sandbox did not start")
        if death and written[-1][0] != records.END:
            written.append((records.END, death))
        return read(written)

    def stop(self) -> None:
        if self._process:
            process, self._process = self._process, None
            process.kill()
            with contextlib.suppress(OSError), process:  # which closes its pipes
                pass

    def _start(self) -> "subprocess.Popen[bytes]":
        process = self._process = subprocess.Popen(
            _command(self._folder, "serve"),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=_environment(self._folder),
        )
        if self._read(START_SECONDS)[1]:
            raise Interrupted("the sandbox did not start")
        return process

    def _read(self, seconds: float) -> tuple[list[Record], Ending | None]:
        """Return the records of one job, and why the interpreter died, if it did."""
        process, written, is_late = self._process, list[Record](), threading.Event()
        assert process and process.stdout

        def end() -> None:
            is_late.set()
            process.kill()

        timer = threading.Timer(seconds, end)
        timer.daemon = True
        timer.start()
        try:
            for record in records_in(process.stdout):
                if record[0] == records.READY:
                    return written, None
                written.append(record)
            code = process.wait()
        finally:
            timer.cancel()
        self.stop()
        if is_late.is_set():
            return written, Ending("time")
        if code in FROM_OUTSIDE:
            return written, Ending("killed", 0, "from outside")
        return written, _DEATHS.get(code, Ending("killed"))


def _command(folder: Path, mode: str) -> list[str]:
    """Return the command for Deno. It may read Python's files, and gives that up before any job."""
    readable = ",".join(str(place).replace(",", ",,") for place in (libraries.BUILT, folder))
    flags = [*engine.FLAGS, f"--allow-read={readable}", f"--v8-flags={','.join(V8_FLAGS)}"]
    places = [str(libraries.BUILT), (libraries.BUILT / "pyodide.mjs").as_uri(), str(folder)]
    return [libraries.deno(), "run", *flags, str(ENTRY), mode, *places]


def _environment(folder: Path) -> dict[str, str]:
    """Return Deno's environment, in which whatever it stores goes away with the folder."""
    return os.environ | engine.SETTINGS | {"DENO_DIR": str(folder / "deno")}
