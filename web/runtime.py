"""Provides the files of Write's sandbox, each named by its hash so that it never goes stale."""

import gzip
import hashlib
import threading
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path, PurePath
from typing import Any

from cachetools import FIFOCache

from server import bundles
from solver import libraries
from solver.problems.catalog import Catalog, own_paths
from solver.teaching import bugs

from . import ROOT

MOST_EDITIONS = 8
SANDBOX_FILES = (*libraries.OF_PYODIDE, "packages.zip", "parser.js")
# Only the frame's own script, and what that is handed. The rest is for WebAssembly, and for the
# student's JavaScript.
SANDBOX_POLICY = (
    "default-src 'none'; script-src {script} data: 'unsafe-eval' 'wasm-unsafe-eval'; "
    "worker-src data:; child-src data:; base-uri 'none'; form-action 'none'"
)


@dataclass(frozen=True)
class File:
    name: str
    content: bytes

    @cached_property
    def hashed_name(self) -> str:
        path = PurePath(self.name)
        return f"{path.stem}-{hashlib.sha256(self.content).hexdigest()[:12]}{path.suffix}"

    @cached_property
    def packed(self) -> bytes:
        return gzip.compress(self.content, 6, mtime=0)


@lru_cache(maxsize=1)
def _solver(secret: tuple[Path, ...]) -> File:
    return File("solver.zip", libraries.solver_as_zip(secret))


class Runtime:
    """Reads the sandbox's files when they are first needed.

    Only the teacher's problems then change.
    """

    def __init__(self, assets: bundles.Bundles, catalog: Callable[[], Catalog]) -> None:
        self._catalog = catalog
        # The course's last few files, for pages that are still open.
        self._editions = FIFOCache[str, File](MOST_EDITIONS)
        self.assets = assets
        self._lock = threading.Lock()
        self._files: dict[str, File] = {}
        self.frame_script = (ROOT / "static/js/runner/frame.js").read_text("utf-8")
        self.policy = SANDBOX_POLICY.format(script=bundles.allowing(self.frame_script))

    def files(self) -> dict[str, File]:
        """Return the files by their hashed names. There are none until the libraries are built."""
        with self._lock:
            if not self._files and libraries.are_built():
                names = ("editor.js", *SANDBOX_FILES)
                made = [File(name, (libraries.BUILT / name).read_bytes()) for name in names]
                made.append(File("worker.js", self.assets.get("worker.js").text.encode()))
                self._files = {file.hashed_name: file for file in made}
            own = self._of_course(self._catalog())
            self._editions.update(own)
            return self._files and self._files | own

    def file(self, hashed_name: str) -> File | None:
        return self.files().get(hashed_name) or self._editions.get(hashed_name)

    def _of_course(self, catalog: Catalog) -> dict[str, File]:
        """Return the teacher's problems, and the solver without what her homework keeps secret."""
        secret = (
            *(own_paths()[name] for name in catalog.withheld),
            *map(bugs.path_of, bugs.withheld_in(catalog)),
        )
        problems = File("problems.json", catalog.as_json)
        files = _solver(secret), self._editions.get(problems.hashed_name, problems)
        return {file.hashed_name: file for file in files}

    def manifest(self) -> dict[str, Any] | None:
        """Return the list of files for static/js/runner/download.js, once they are built."""
        files = {
            file.name: {"path": f"/runtime/{name}", "bytes": len(file.content)}
            for name, file in self.files().items()
        }
        if not files:
            return None
        return {"sandbox": "/sandbox", "editor": files.pop("editor.js")["path"], "files": files}
