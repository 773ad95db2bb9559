"""A program's text, read as its language would read it, or the reason why it cannot be."""

import ast
import codecs
import contextlib
import hashlib
import io
import re
import tokenize
import warnings
from dataclasses import dataclass, field, replace
from itertools import product
from pathlib import Path

from ..libraries import Unavailable
from .javascript import engine
from .javascript.tree import translate
from .records import Ending
from .spelling import is_javascript

MOST_BYTES = 200_000
_TOO_LARGE = Ending("large", 0, f"{MOST_BYTES:,}")

_PYTHON_2 = re.compile("Missing parentheses in call|exception types must be parenthesized")
_LANGUAGES = {
    suffix: language
    for language, suffixes in {
        "Java": ".java .class",
        "C": ".c .h",
        "C++": ".cpp .cc .cxx .hpp",
        "C#": ".cs",
        "TypeScript": ".ts",
        "Go": ".go",
        "Rust": ".rs",
        "Kotlin": ".kt",
        "Ruby": ".rb",
    }.items()
    for suffix in suffixes.split()
}
# What gives a language away in a file that is named as Python, and does not parse.
_SIGNS = {
    "C++": r"^\s*(#\s*include\s*<[\w/+]+(>|c\+\+\.h>)|using namespace )|\bstd::|^\s*public:",
    "C": r"^\s*#\s*include\s*[<\"]",
    "C#": r"^\s*using System",
    "Java": r"^\s*(import java\.|(public|private) (static |final )*[\w<>\[\]]+ \w+.*\{)",
    "JavaScript": r"^\s*(function\*? \w+\(.*\)\s*\{|(const|let|var) \w+ =)",
}
_PYTHON = r"^\s*def \w+\(.*:\s*$"
_ARCHIVES = {
    b"PK\3\4": "zip",
    b"PK\5\6": "zip",
    b"Rar!": "RAR",
    b"7z\xbc\xaf": "7z",
    b"\x1f\x8b": "gzip",
}
_DOCUMENTS = {".docx": "Word", ".doc": "Word", ".pdf": "PDF"}
_PROGRAMS = {".py", ".js", ".mjs", ".ipynb", *_LANGUAGES} - {".class", ".h"}
SUFFIXES = {*_PROGRAMS, *_DOCUMENTS, ".zip", ".rar", ".7z", ".gz"}  # of what a student hands in
_IMPORT = re.compile(r"^[ \t]*(?:from +\.*([\w.]*) +)?import +([\w., ]+)", re.M)
MOST_HELPERS = 50


@dataclass(frozen=True)
class Script:
    path: str
    text: str = ""
    problem: Ending | None = None
    helpers: tuple[tuple[str, int, int], ...] = ()  # the modules beside it: path, time and size
    tree: ast.Module = field(default_factory=lambda: ast.Module([], []), compare=False)

    @property
    def name(self) -> str:
        return Path(self.path).name.encode(errors="replace").decode()

    @property
    def is_javascript(self) -> bool:
        return is_javascript(self.path)

    @property
    def revision(self) -> str:
        content = ascii((self.text, self.problem, self.helpers)).encode()
        return hashlib.sha256(content).hexdigest()[:12]


def read(file: Path) -> Script:
    path = str(file.absolute())
    try:
        with file.open("rb") as stream:
            data = stream.read(MOST_BYTES + 1)
    except OSError as error:
        return Script(path, problem=Ending("unreadable", 0, error.strerror or ""))
    if file.suffix == ".ipynb" or re.match(rb'\s*\{\s*"(cells|nbformat|metadata)"', data):
        return Script(path, problem=Ending("notebook"))
    if other := _other_format(file.suffix.lower(), data):
        return Script(path, problem=other)
    if len(data) > MOST_BYTES:
        return Script(path, problem=_TOO_LARGE)
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) or b"\0" in data:
        return Script(path, problem=Ending("binary"))
    data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    try:
        if is_javascript(path):
            return parse(path, data.decode("utf-8-sig"))
        script = parse(path, data.decode(_encoding(data)))
        return replace(script, helpers=_helpers(Path(path), script.text))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        problem = Ending("encoding", line, error.encoding.upper())
    except (SyntaxError, LookupError, ValueError) as error:
        problem = Ending("coding", 1, str(error))
    return Script(path, data.decode(errors="replace"), problem)


def of_text(path: str, text: str) -> Script:
    """For a program that comes from no file."""
    if len(text.encode()) > MOST_BYTES:
        return Script(path, problem=_TOO_LARGE)
    return parse(path, text)


def parse(path: str, text: str) -> Script:
    return (_parse_javascript if is_javascript(path) else _parse_python)(path, text)


def _parse_javascript(path: str, text: str) -> Script:
    try:
        syntax = engine.syntax_of(text)
        if "tree" in syntax:
            problem = None if syntax["tree"]["body"] else Ending("empty")
            return Script(path, text, problem, tree=translate(text, syntax["tree"]))
    except Unavailable as error:
        return Script(path, text, Ending("engine", 0, str(error)))
    except RecursionError:
        return Script(path, text, Ending("syntax", 1, "too deeply nested"))
    if re.search(_PYTHON, text, re.M):
        return Script(path, text, Ending("language", 0, "Python"))
    return Script(path, text, Ending(*syntax["problem"]))


def _parse_python(path: str, text: str) -> Script:
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(text)
            compile(text, path, "exec", dont_inherit=True)  # finds a stray `return`, and the like
    except SyntaxError as error:
        for language, sign in _SIGNS.items():
            if re.search(sign, text, re.M):
                return Script(path, text, Ending("language", 0, language))
        if _PYTHON_2.search(error.msg):
            return Script(
                path, text, Ending("python2", error.lineno or 0, (error.text or "").strip())
            )
        return Script(path, text, Ending("syntax", error.lineno or 0, error.msg))
    except (RecursionError, MemoryError):
        return Script(path, text, Ending("syntax", 1, "too deeply nested"))
    return Script(path, text, None if tree.body else Ending("empty"), tree=tree)


def _other_format(suffix: str, data: bytes) -> Ending | None:
    if suffix in _LANGUAGES:
        return Ending("language", 0, _LANGUAGES[suffix])
    if suffix in _DOCUMENTS:
        return Ending("document", 0, _DOCUMENTS[suffix])
    kinds = (kind for start, kind in _ARCHIVES.items() if data.startswith(start))
    return next((Ending("archive", 0, kind) for kind in kinds), None)


def _helpers(file: Path, text: str) -> tuple[tuple[str, int, int], ...]:
    """The files that it imports from its own folder, and those that they import."""
    found: dict[Path, tuple[str, int, int]] = {}
    waiting = [(file.parent, text)]
    while waiting and len(found) < MOST_HELPERS:
        folder, text = waiting.pop()
        for package, names in _IMPORT.findall(text):
            for name in [package, *(f"{package}.{one}" for one in re.findall(r"[\w.]+", names))]:
                stem = name.strip(".").replace(".", "/")
                for root, end in product({file.parent, folder}, (".py", "/__init__.py")):
                    helper = root / (stem + end).lstrip("/")
                    with contextlib.suppress(OSError):
                        if helper != file and helper not in found:
                            status = helper.stat()
                            found[helper] = str(helper), status.st_mtime_ns, status.st_size
                            waiting.append((helper.parent, helper.read_text("utf-8", "replace")))
    return tuple(sorted(found.values()))


def _encoding(data: bytes) -> str:
    # The library fails on other bytes in the first two lines before it has read the coding line.
    head = b"\n".join(data.removeprefix(codecs.BOM_UTF8).split(b"\n", 2)[:2])
    named = tokenize.detect_encoding(io.BytesIO(head.decode("ascii", "ignore").encode()).readline)
    return "utf-8-sig" if data.startswith(codecs.BOM_UTF8) else named[0]
