"""Makes .venv hold what a script needs: `run`, `test` or `tools`. Any Python 3.11 can run this."""

import contextlib
import os
import sqlite3
import subprocess
import sys
import venv
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
UNFINISHED = VENV / "unfinished"  # it stays if an installation is cut short, which then starts over


def install(name: str) -> None:
    pinned = (ROOT / "requirements.txt").read_text("utf-8")
    wanted = {
        "run": pinned.partition("# Tests")[0],
        "test": pinned,
        "tools": pinned + (ROOT / "scripts/tools.txt").read_text("utf-8"),
    }[name]
    installed = VENV / f"installed-{name}.txt"
    with _lock():
        is_sound = _works() and not UNFINISHED.exists()
        if is_sound and installed.exists() and installed.read_text("utf-8") == wanted:
            return
        print("Installing into .venv (once)", file=sys.stderr)
        if not is_sound:
            venv.create(VENV, clear=True, symlinks=os.name != "nt")
        UNFINISHED.touch()
        if not is_sound:
            venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
        listed = VENV / "wanted.txt"
        listed.write_text(wanted, "utf-8")
        pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
        failed = subprocess.run([*pip, "-r", str(listed)], stdout=sys.stderr).returncode
        if failed in (0, 1):  # pip has ended by itself, so no package is half there
            UNFINISHED.unlink()
        if failed:
            sys.exit("The packages could not be installed. The first start needs a network.")
        listed.replace(installed)


@contextlib.contextmanager
def _lock() -> Iterator[None]:
    """Make a second start wait. SQLite's lock works on every system, and ends with its process."""
    with contextlib.closing(sqlite3.connect(ROOT / ".venv.lock", timeout=3600)) as database:
        database.execute("BEGIN EXCLUSIVE")
        yield


def _works() -> bool:
    """Return whether .venv has a Python that starts, with a whole pip."""
    try:
        return not subprocess.run(
            [PYTHON, "-c", "import pip.__main__"], capture_output=True
        ).returncode
    except OSError:
        return False


if __name__ == "__main__":
    try:
        install(sys.argv[1])
    except KeyboardInterrupt:
        sys.exit("Stopped. The next start goes on with the installation.")
