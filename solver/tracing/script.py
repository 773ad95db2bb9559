"""A program's text, read as its language would read it, or the reason why it cannot be."""

import ast
import hashlib
import re
from dataclasses import dataclass, field, replace
from pathlib import Path

from ..ending import Ending
from ..languages.known import language_of
from ..languages.language import Helper, Language
from ..text_files import NotText, TooLarge, read_text

MOST_BYTES = 200_000
_TOO_LARGE = Ending("large", 0, f"{MOST_BYTES:,}")

_NOTEBOOK = re.compile(r'\s*\{\s*"(cells|nbformat|metadata)"')
_PASTED = {
    "fences": r"\s*(```|~~~)",
    "prompts": r"\s*(>>>|>|In \[\d*\]:) ",
    "numbers": r"\s*\d+([.:|)]?(\s|$)|[a-zA-Z])",
}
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
_ARCHIVES = {
    b"PK\3\4": "zip",
    b"PK\5\6": "zip",
    b"Rar!": "RAR",
    b"7z\xbc\xaf": "7z",
    b"\x1f\x8b": "gzip",
}
_DOCUMENTS = {".docx": "Word", ".doc": "Word", ".pdf": "PDF"}
_PROGRAMS = {".py", ".pyw", ".js", ".mjs", ".cjs", ".ipynb", *_LANGUAGES} - {".class", ".h"}
SUFFIXES = {*_PROGRAMS, *_DOCUMENTS, ".zip", ".rar", ".7z", ".gz"}  # of what a student hands in


@dataclass(frozen=True)
class Script:
    path: str
    text: str = ""
    problem: Ending | None = None
    helpers: tuple[Helper, ...] = ()
    tree: ast.Module = field(default_factory=lambda: ast.Module([], []), compare=False)
    edition: str = ""  # of the problem's file, which can change its verdict too

    @property
    def name(self) -> str:
        return Path(self.path).name.encode(errors="replace").decode()

    @property
    def language(self) -> Language:
        return language_of(self.path)

    @property
    def revision(self) -> str:
        content = ascii((self.text, self.problem, self.helpers, self.edition)).encode()
        return hashlib.sha256(content).hexdigest()[:12]


def read(file: Path) -> Script:
    path = str(file.absolute())
    try:
        if other := _other_format(file):
            return Script(path, problem=other)
        script = parse(path, read_text(file, MOST_BYTES))
    except TooLarge:
        return Script(path, problem=_TOO_LARGE)
    except NotText:
        return Script(path, problem=Ending("binary"))
    except OSError as error:
        return Script(path, problem=Ending("unreadable", 0, error.strerror or ""))
    return replace(script, helpers=script.language.find_helpers(Path(path), script.text))


def of_text(path: str, text: str) -> Script:
    """Parse a program that comes from no file."""
    if len(text.encode()) > MOST_BYTES:
        return Script(path, problem=_TOO_LARGE)
    return parse(path, text)


def parse(path: str, text: str) -> Script:
    if _NOTEBOOK.match(text):
        return Script(path, text, Ending("notebook"))
    tree, error = language_of(path).parse(path, text)
    # JavaScript reads a fenced block as a string, so a fence on the first line needs no error.
    if (error and error.cause in ("syntax", "language")) or text.lstrip().startswith("```"):
        return Script(path, text, _left_from_pasting(text) or error)
    return Script(path, text, error, tree=tree)


def _left_from_pasting(text: str) -> Ending | None:
    """Return the first line with something that came along from a page or a shell."""
    lines = {number: line for number, line in enumerate(text.split("\n"), 1) if line.strip()}
    first = next(iter(lines.values()), "")
    for kind, sign in _PASTED.items():
        found = [number for number, line in lines.items() if re.match(sign, line)]
        # A docstring's examples have prompts too, and a program may have a line that is a number.
        is_sure = {
            "prompts": re.match(sign, first),
            "numbers": len(found) >= max(2, len(lines) / 2),
        }
        if found and is_sure.get(kind, True):
            return Ending("pasted", found[0], kind)
    return None


def _other_format(file: Path) -> Ending | None:
    suffix = file.suffix.lower()
    if suffix == ".ipynb":
        return Ending("notebook")
    if suffix in _LANGUAGES:
        return Ending("language", 0, _LANGUAGES[suffix])
    if suffix in _DOCUMENTS:
        return Ending("document", 0, _DOCUMENTS[suffix])
    with file.open("rb") as stream:
        head = stream.read(4)
    kinds = (kind for start, kind in _ARCHIVES.items() if head.startswith(start))
    return next((Ending("archive", 0, kind) for kind in kinds), None)
