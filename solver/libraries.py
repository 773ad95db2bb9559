"""The one build step: fetches what libraries/ names, and bundles it into libraries/built/.

It needs only the `deno` package and pip. setup.py runs this file alone, so it imports no other.
"""

import hashlib
import io
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import threading
import zipfile
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SOURCE = ROOT / "libraries"
BUILT = SOURCE / "built"
RECIPE = ("package.json", "deno.lock", "wheels.txt", "editor.js", "parser.js", "precompile.js")
OF_PYODIDE = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "python_stdlib.zip",
    "pyodide-lock.json",
)
FOR_PYODIDE = ("--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14")
# Most of Pygments is other languages.
UNUSED = re.compile(
    r"pygments/(formatters/|styles/|lexers/(?!__init__|_mapping|python|javascript))"
)
SECONDS = 300  # for each download

_building = threading.Lock()


class Unavailable(Exception):
    """The message says why."""


@cache
def deno() -> str:
    """By the package's record of its files: its own search fails in pip's build environment."""
    from importlib import metadata  # slow to import, and seldom needed

    try:
        files = metadata.files("deno") or []
        return next(str(file.locate()) for file in files if file.name in ("deno", "deno.exe"))
    except (metadata.PackageNotFoundError, StopIteration):
        raise Unavailable("the package deno is missing: pip install deno") from None


def are_built() -> bool:
    """Waits for a build that this process has begun."""
    with _building:
        return _is_fresh()


def build() -> None:
    """Does nothing if they are built. Raises Unavailable."""
    with _building:
        if _is_fresh():
            return
        try:
            with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
                made = _make(Path(scratch))
                # The stamp comes last, so that half a build is none.
                shutil.copytree(made, BUILT, dirs_exist_ok=True)
                (BUILT / "stamp").write_text(_stamp())
        except OSError as error:
            raise Unavailable(str(error)) from error


def solver_as_zip() -> bytes:
    """The same bytes for the same source, whenever it was installed."""
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as made:
        for file in sorted((ROOT / "solver").rglob("*")):
            if file.suffix in (".py", ".toml"):
                made.writestr(zipfile.ZipInfo(file.relative_to(ROOT).as_posix()), file.read_bytes())
    return archive.getvalue()


def _stamp() -> str:
    files = [Path(__file__), *(SOURCE / name for name in RECIPE)]
    texts = (file.read_text("utf-8") for file in files)
    return hashlib.sha256("".join(texts).encode()).hexdigest()


def _is_fresh() -> bool:
    return (BUILT / "stamp").exists() and (BUILT / "stamp").read_text() == _stamp()


def _make(scratch: Path) -> Path:
    made, modules = scratch / "built", scratch / "node_modules"
    for name in RECIPE:
        shutil.copy(SOURCE / name, scratch)
    _run(scratch, deno(), "install", "--frozen")
    for name in ("editor.js", "parser.js"):
        _run(scratch, deno(), "bundle", "--platform=browser", "--minify", f"-o={made / name}", name)
    for name in OF_PYODIDE:
        shutil.copyfile(modules / "pyodide" / name, made / name)
    pip = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:"]
    _run(scratch, *pip, *FOR_PYODIDE, "--retries=1", "-r", "wheels.txt")
    with zipfile.ZipFile(made / "packages.zip", "w") as packages:
        for file in sorted(scratch.glob("*.whl")):
            with zipfile.ZipFile(file) as wheel:
                for entry in wheel.infolist():
                    if not UNUSED.match(entry.filename):
                        packages.writestr(entry, wheel.read(entry))
    (scratch / "solver.zip").write_bytes(solver_as_zip())
    allowed = ["--allow-read", f"--allow-write={made}", "--allow-env"]
    _run(scratch, deno(), "run", *allowed, "precompile.js", str(made), "solver.zip")
    (made / "licences.txt").write_text(_licences(modules), "utf-8")
    return made


def _licences(modules: Path) -> str:
    """Those of the wheels are in packages.zip."""
    texts = {}
    for file in modules.glob(".deno/*/node_modules/**/package.json"):
        about = json.loads(file.read_text("utf-8"))
        notices = (one.read_text("utf-8") for one in file.parent.glob("LICENSE*"))
        if "license" in about:
            heading = f"{about['name']} {about['version']} ({about['license']})"
            texts[heading] = "\n".join([heading, *notices])
    return "\n\n".join(sorted(texts.values()))


def _run(folder: Path, *command: str) -> None:
    settings = os.environ | {"NO_COLOR": "1", "DENO_NO_UPDATE_CHECK": "1"}
    try:
        subprocess.run(
            command,
            cwd=folder,
            env=settings,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=SECONDS,
            check=True,
        )
    except subprocess.TimeoutExpired:
        raise Unavailable(f"a download took more than {SECONDS} s") from None
    except subprocess.CalledProcessError as error:
        said = " ".join(error.stderr.decode(errors="replace").split())
        ended = f"{Path(command[0]).name} ended with status {error.returncode}"
        raise Unavailable(said[-300:] or ended) from None
