"""A program's text, read as Python would read it, or the reason why it cannot be."""

import ast
import codecs
import hashlib
import io
import re
import tokenize
import warnings
from dataclasses import dataclass, field
from pathlib import Path

from .records import Ending

MOST_BYTES = 200_000

_PYTHON_2 = re.compile("Missing parentheses in call|exception types must be parenthesized")


@dataclass(frozen=True)
class Script:
    path: str
    text: str = ""
    problem: Ending | None = None
    tree: ast.Module = field(default_factory=lambda: ast.Module([], []), compare=False)

    @property
    def name(self) -> str:
        return Path(self.path).name.encode(errors="replace").decode()

    @property
    def revision(self) -> str:
        return hashlib.sha256(ascii((self.text, self.problem)).encode()).hexdigest()[:12]


def read(file: Path) -> Script:
    path = str(file.absolute())
    try:
        with file.open("rb") as stream:
            data = stream.read(MOST_BYTES + 1)
    except OSError as error:
        return Script(path, problem=Ending("unreadable", 0, error.strerror or ""))
    if file.suffix == ".ipynb" or re.match(rb'\s*\{\s*"(cells|nbformat|metadata)"', data):
        return Script(path, problem=Ending("notebook"))
    if len(data) > MOST_BYTES:
        return Script(path, problem=Ending("large", 0, f"{MOST_BYTES:,}"))
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) or b"\0" in data:
        return Script(path, problem=Ending("binary"))
    data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    try:
        return parse(path, data.decode(_encoding(data)))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        problem = Ending("encoding", line, error.encoding.upper())
    except (SyntaxError, LookupError) as error:
        problem = Ending("coding", 1, str(error))
    return Script(path, data.decode(errors="replace"), problem)


def parse(path: str, text: str) -> Script:
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(text)
            compile(tree, path, "exec", dont_inherit=True)  # finds a stray `return`, and the like
    except SyntaxError as error:
        if _PYTHON_2.search(error.msg):
            return Script(
                path, text, Ending("python2", error.lineno or 0, (error.text or "").strip())
            )
        return Script(path, text, Ending("syntax", error.lineno or 0, error.msg))
    except (RecursionError, MemoryError):
        return Script(path, text, Ending("syntax", 1, "too deeply nested"))
    return Script(path, text, None if tree.body else Ending("empty"), tree)


def _encoding(data: bytes) -> str:
    # The library fails on other bytes in the first two lines before it has read the coding line.
    head = b"\n".join(data.removeprefix(codecs.BOM_UTF8).split(b"\n", 2)[:2])
    named = tokenize.detect_encoding(io.BytesIO(head.decode("ascii", "ignore").encode()).readline)
    return "utf-8-sig" if data.startswith(codecs.BOM_UTF8) else named[0]
