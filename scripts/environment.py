"""Makes .venv hold what a script needs: `run`, `test` or `tools`. Any Python 3.11 can run this."""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def install(name: str) -> None:
    pinned = (ROOT / "requirements.txt").read_text("utf-8")
    wanted = {
        "run": pinned.partition("# Tests")[0],
        "test": pinned,
        "tools": pinned + (ROOT / "scripts/tools.txt").read_text("utf-8"),
    }[name]
    if not _works():
        venv.create(VENV, clear=True, with_pip=True, symlinks=os.name != "nt")
    installed = VENV / f"installed-{name}.txt"
    if installed.exists() and installed.read_text("utf-8") == wanted:
        return
    print("Installing into .venv (once)", file=sys.stderr)
    listed = VENV / "wanted.txt"
    listed.write_text(wanted, "utf-8")
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.run([*pip, "-r", str(listed)], stdout=sys.stderr).returncode:
        sys.exit("The packages could not be installed. The first start needs a network.")
    listed.replace(installed)


def _works() -> bool:
    """Not if its Python has gone, or if making it was cut short."""
    try:
        return not subprocess.run([PYTHON, "-c", "import pip"], capture_output=True).returncode
    except OSError:
        return False


if __name__ == "__main__":
    install(sys.argv[1])
