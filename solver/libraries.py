"""The one build step: fetches what libraries/ names, and bundles it into libraries/built/.

It needs only pip, which fetches Deno. setup.py runs this file alone, so it imports no other.
"""

import contextlib
import hashlib
import io
import json
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import threading
import zipfile
from collections.abc import Collection
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SOURCE = ROOT / "libraries"
BUILT = SOURCE / "built"
FETCHED_DENO = SOURCE / "deno"
# An installation has Deno as a dependency. A checkout, and the build of the package, fetch it.
DENO = "deno==2.9.8"
RECIPE = ("package.json", "deno.lock", "wheels.txt", "editor.js", "parser.js", "precompile.js")
OF_PYODIDE = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "python_stdlib.zip",
    "pyodide-lock.json",
)
PIP_DOWNLOAD = (
    sys.executable,
    "-m",
    "pip",
    "download",
    "--no-deps",
    "--only-binary=:all:",
    "--retries=1",
)
FOR_PYODIDE = ("--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14")
# Most of Pygments is other languages.
UNUSED = re.compile(
    r"pygments/(formatters/|styles/|lexers/(?!__init__|_mapping|python|javascript))"
)
PYODIDE_NOTICE = """\
Pyodide is subject to the terms of the Mozilla Public License, v. 2.0: https://mozilla.org/MPL/2.0/
It is used unchanged, but that modules of its standard library are compiled ahead of time. Its
source, with that of the libraries built into it, is at https://github.com/pyodide/pyodide/tree/{version}
"""
SOURCE_SUFFIXES = (".py", ".toml", ".json", ".js", ".java", ".cpp")
SECONDS = 300  # for each download

_building = threading.Lock()


class Unavailable(Exception):
    """Reports that the libraries could not be fetched or built. Its message says why."""


@cache
def deno() -> str:
    """Return Deno's path: an installed package's, else a fetched one's, else the system's."""
    from importlib import metadata  # slow to import, and seldom needed

    # By the package's record of its files: its own search fails in pip's build environment.
    with contextlib.suppress(metadata.PackageNotFoundError, StopIteration):
        files = metadata.files("deno") or []
        return next(str(file.locate()) for file in files if file.name in ("deno", "deno.exe"))
    try:
        return _fetched_deno()
    except (Unavailable, OSError) as error:
        if own := shutil.which("deno"):
            return own
        raise Unavailable(f"Deno could not be fetched, so install it by hand: {error}") from None


def _fetched_deno() -> str:
    program = FETCHED_DENO / (DENO.replace("==", "-") + (".exe" if os.name == "nt" else ""))
    if not program.exists():
        FETCHED_DENO.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory(dir=FETCHED_DENO, ignore_cleanup_errors=True) as scratch:
            _run(Path(scratch), *PIP_DOWNLOAD, DENO)
            with zipfile.ZipFile(next(Path(scratch).glob("*.whl"))) as wheel:
                largest = max(wheel.infolist(), key=lambda entry: entry.file_size)
                unpacked = Path(wheel.extract(largest, scratch))
            unpacked.chmod(0o755)
            unpacked.replace(program)
    return str(program)


def are_built() -> bool:
    """Return whether the libraries are built. Wait for any build that is under way."""
    with _building:
        return _is_fresh()


def build() -> None:
    """Build the libraries, unless they are built already. Raise Unavailable if that fails."""
    with _building:
        if _is_fresh():
            return
        try:
            with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
                made = _make(Path(scratch))
                # The stamp comes last, so that half a build is none.
                shutil.copytree(made, BUILT, dirs_exist_ok=True, copy_function=_copy_whole)
                (BUILT / "stamp").write_text(_stamp())
        except OSError as error:
            raise Unavailable(str(error)) from error


def solver_as_zip(secret: Collection[Path] = ()) -> bytes:
    """Return the solver's source as a zip, whose bytes do not depend on the files' dates.

    The lessons are left out, since no Python in a sandbox reads them.
    """
    archive = io.BytesIO()
    left_out = {file.resolve() for file in secret} | {*ROOT.glob("solver/teaching/le*/*.toml")}
    with zipfile.ZipFile(archive, "w") as made:
        for file in sorted([*ROOT.glob("solver/**/*"), *ROOT.glob("static/locales/*")]):
            if file.suffix in SOURCE_SUFFIXES and file not in left_out:
                made.writestr(zipfile.ZipInfo(file.relative_to(ROOT).as_posix()), file.read_bytes())
    return archive.getvalue()


def _copy_whole(source: str, target: str) -> None:
    """Copy a file so that another process, which may be building too, never reads half of it."""
    shutil.copyfile(source, partial := f"{target}.{os.getpid()}")
    os.replace(partial, target)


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
    _run(scratch, *PIP_DOWNLOAD, *FOR_PYODIDE, "-r", "wheels.txt")
    with zipfile.ZipFile(made / "packages.zip", "w") as packages:
        for file in sorted(scratch.glob("*.whl")):
            with zipfile.ZipFile(file) as wheel:
                for entry in wheel.infolist():
                    if not UNUSED.match(entry.filename):
                        packages.writestr(entry, wheel.read(entry))
    (scratch / "solver.zip").write_bytes(solver_as_zip())
    allowed = ["--allow-read", f"--allow-write={made}", "--allow-env"]
    _run(scratch, deno(), "run", *allowed, "precompile.js", str(made), "solver.zip")
    (made / "licences.txt").write_text(_licences(modules, made / "packages.zip"), "utf-8")
    return made


def _licences(modules: Path, packages: Path) -> str:
    """Return the licence of everything that a browser is sent, and of Queenstep itself."""
    texts = {}
    for file in modules.glob(".deno/*/node_modules/**/package.json"):
        about = json.loads(file.read_text("utf-8"))
        notices = [licence.read_text("utf-8") for licence in file.parent.glob("LICENSE*")]
        if about.get("name") == "pyodide":  # its package holds no licence file
            notices.append(PYODIDE_NOTICE.format(version=about["version"]))
        if "license" in about:
            texts[f"{about['name']} {about['version']} ({about['license']})"] = "\n".join(notices)
    with zipfile.ZipFile(packages) as wheels:
        for name in wheels.namelist():
            if found := re.fullmatch(r"(\w+)-(.*)\.dist-info/licenses/LICENSE", name):
                texts[f"{found[1]} {found[2]}"] = wheels.read(name).decode()
    # Pyodide's copy of CPython lacks the file, and every Python has the same one.
    places = (
        Path(folder, "LICENSE.txt") for folder in (sysconfig.get_path("stdlib"), sys.base_prefix)
    )
    cpython = next((place.read_text("utf-8") for place in places if place.exists()), "")
    texts["CPython, inside Pyodide (https://docs.python.org/3/license.html)"] = cpython
    ordered = [("Queenstep", (ROOT / "LICENSE").read_text("utf-8")), *sorted(texts.items())]
    return "\n\n".join(f"{heading}\n{'=' * len(heading)}\n{text}" for heading, text in ordered)


def _run(folder: Path, *command: str) -> None:
    # A school's proxy signs with a certificate that only the system's store has.
    trust = {"DENO_TLS_CA_STORE": "system,mozilla"}
    settings = trust | dict(os.environ) | {"NO_COLOR": "1", "DENO_NO_UPDATE_CHECK": "1"}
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
