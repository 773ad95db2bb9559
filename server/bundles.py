"""Joins a page's ES modules, or its style sheets, into one text.

A room of phones that each fetch fifty small files would keep the server busy for half a minute,
and a saved page can fetch nothing at all. Only the syntax that the project uses is understood:
named imports by relative path, JSON imports, and `export` before the declaration of one name.
Anything else is refused, and so is a circle of imports.
"""

import base64
import gzip
import hashlib
import json
import os
import re
import threading
import time
from dataclasses import dataclass
from pathlib import Path

from flask import Response, abort, request

_IMPORT = re.compile(r'^import (\{[^}]*\}|\w+) from "(\.[^"]+)"(?: with \{[^}]*\})?;', re.M)
_EXPORT = re.compile(r"^export ((?:async )?(?:function\*?|class|const) (\w+))", re.M)
# Any other import or export, and a declaration of several names.
_UNKNOWN = re.compile(
    r"^(import\b(?!\()|export (?!(async )?(function\*?|class|const) \w)"
    r"|export const \w+ = [^(\[{\"`;\n]*,).*",
    re.M,
)
_CSS_IMPORT = re.compile(r'^@import "([^"]+)";', re.M)
_NOT_FOR_PAGES = "solver."  # begins the keys of the texts that come with replies
_TYPES = {".js": "text/javascript", ".css": "text/css"}


@dataclass(frozen=True)
class Bundle:
    text: str
    packed: bytes
    tag: str
    files: dict[Path, float]  # with the time of their last change

    @property
    def fresh(self) -> bool:
        return all(file.exists() and file.stat().st_mtime == at for file, at in self.files.items())


@dataclass(frozen=True)
class Inlined:
    """Holds a page's embedded script and styles, and a policy that allows only those."""

    script: str
    styles: str

    @property
    def policy(self) -> str:
        return (
            f"default-src 'none'; script-src {allowing(self.script)}; "
            f"style-src {allowing(self.styles)}; img-src data:"
        )


def allowing(text: str) -> str:
    """Return the hash by which a content security policy allows this inline script or style."""
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"


class Bundles:
    """Builds and serves a bundle for each page, for the sandbox's worker and for the styles."""

    def __init__(self, static: Path) -> None:
        self._static = static
        entries = [
            *static.glob("js/pages/*.js"),
            static / "js/runner/worker.js",
            static / "css/app.css",
        ]
        self._entries = {file.name: file for file in entries}
        self._built: dict[str, Bundle] = {}
        self._checked: dict[str, float] = {}
        self._lock = threading.Lock()

    def get(self, name: str) -> Bundle:
        """Return a bundle.

        Its files are checked for edits at most once a second, to spare a crowd.
        """
        with self._lock:
            if name not in self._built or time.monotonic() - self._checked[name] > 1:
                self._refresh(name)
                self._checked[name] = time.monotonic()
            return self._built[name]

    def _refresh(self, name: str) -> None:
        if name not in self._built or not self._built[name].fresh:
            files: dict[Path, float] = {}
            join = self._script if name.endswith(".js") else self._styles
            text = join(self._entries[name], files)
            if name.endswith(".js"):
                text = "const modules = {};\n" + text
            tag = hashlib.sha256(text.encode()).hexdigest()[:16]
            self._built[name] = Bundle(text, gzip.compress(text.encode(), 6), tag, files)

    def inline(self, script: str) -> Inlined:
        return Inlined(self.get(script).text, self.get("app.css").text)

    def respond(self, name: str) -> Response:
        if name not in self._entries:
            abort(404)
        bundle = self.get(name)
        packed = request.accept_encodings["gzip"]
        response = Response(
            bundle.packed if packed else bundle.text, mimetype=_TYPES[Path(name).suffix]
        )
        if packed:
            response.content_encoding = "gzip"
        response.vary.add("Accept-Encoding")
        response.cache_control.no_cache = True
        response.set_etag(bundle.tag, weak=True)
        response.make_conditional(request)
        return response

    def _styles(self, file: Path, files: dict[Path, float]) -> str:
        files[file] = file.stat().st_mtime
        source = file.read_text(encoding="utf-8")
        return _CSS_IMPORT.sub(lambda found: self._styles(file.parent / found[1], files), source)

    def _script(self, file: Path, files: dict[Path, float], through: tuple[Path, ...] = ()) -> str:
        """Return a module's text, preceded by those of its imports that are not in `files` yet."""
        if file in through:
            raise ValueError(f"a circle of imports cannot be bundled: {through[-1].name}")
        if file in files:
            return ""
        files[file] = file.stat().st_mtime
        source = file.read_text(encoding="utf-8")
        if file.suffix == ".json":
            texts = json.loads(source).items()
            own = {key: text for key, text in texts if not key.startswith(_NOT_FOR_PAGES)}
            return f"{self._slot(file)} = {json.dumps(own, ensure_ascii=False)};\n"
        imported = []

        def link(found: re.Match[str]) -> str:
            target = Path(os.path.normpath(file.parent / found[2]))
            imported.append(self._script(target, files, (*through, file)))
            return f"const {found[1].replace(' as ', ': ')} = {self._slot(target)};"

        names = ", ".join(name for _, name in _EXPORT.findall(source))
        body = _EXPORT.sub(r"\1", _IMPORT.sub(link, source))
        if unknown := _UNKNOWN.search(_IMPORT.sub("", source)):
            raise ValueError(f"{file.name} has a form that cannot be bundled: {unknown[0]}")
        module = f"{self._slot(file)} = (() => {{\n{body}return {{{names}}};\n}})();\n"
        return "".join([*imported, module])

    def _slot(self, file: Path) -> str:
        return f'modules["{file.relative_to(self._static).as_posix()}"]'
