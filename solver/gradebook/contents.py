"""Tells what a file that was handed in holds, whatever its name is."""

import json
import re
from collections.abc import Collection
from pathlib import Path, PurePath
from typing import NamedTuple

from ..ending import Ending
from ..languages.javascript.language import JAVASCRIPT
from ..languages.known import LANGUAGES
from ..languages.language import Language
from ..languages.python import PYTHON
from ..languages.syntax import camel_case
from ..text_files import NotText, TooLarge, read_text
from ..tracing import script
from .unpacking import LARGEST_FILE

_SIGNS = {
    PYTHON: r"^(def \w+\(.*|class \w+.*:\s*)$",
    JAVASCRIPT: r"^(export )?(function\*? \w+\s*\(|(const|let|var) \w+ = (\(.*\)|\w+) =>)",
}
_DOCUMENTS = {
    ".rtf": "RTF",
    ".html": "HTML",
    ".htm": "HTML",
    ".odt": "OpenDocument",
    ".pages": "Pages",
}
_PYTHON_CELLS = ("%%time", "%%capture", "%%prun", "%%writefile", "%%python")  # with a magic on top
_MAGIC = re.compile(r"^([ \t]*)(?:(?:[\w, ]+= *)?[%!?].*|[\w.]+\?+)$", re.M)
_IMPORT = re.compile(
    r"""^\s*(?:from \.*([\w.]*) )?import ([\w., ]+)|(?:require\(|from )\s*['"]\./([\w-]+)""", re.M
)


class Contents(NamedTuple):
    text: str = ""
    language: Language | None = None  # if it is code
    is_taken_out: bool = False  # of a file that is no program by its name
    trouble: Ending | None = None

    @property
    def imports(self) -> set[str]:
        """Return the words of the file's import statements, which include its modules' names."""
        found = _IMPORT.findall(self.text) if self.language else []
        return {*re.findall(r"[\w-]+", " ".join(map(" ".join, found)))}


def defines_any(text: str, functions: Collection[str]) -> bool:
    """Return whether code defines one of the functions, even if it does not parse."""
    names = "|".join(
        re.escape(name) for function in functions for name in (function, camel_case(function))
    )
    made = rf"\b({names})\s*=\s*(lambda\b|function\b|\(.*\)\s*=>|\w+\s*=>)|^({names})\s*=[^=]"
    defined = rf"\b(def|function\*?)\s+({names})\b"
    return bool(functions and re.search(rf"^[^#/\n]*?({defined}|{made})", text, re.M))


def contents_of(file: Path, name: str, functions: Collection[str]) -> Contents:
    """Return what a file holds. It was handed in as `name`, for a problem with these functions."""
    suffix = PurePath(name).suffix.lower()
    named = next((language for language in LANGUAGES.values() if suffix in language.suffixes), None)
    if suffix in _DOCUMENTS:
        return Contents(trouble=Ending("document", 0, _DOCUMENTS[suffix]))
    if not named and suffix in script.SUFFIXES and not (suffix == ".ipynb" and functions):
        return Contents()  # the judge says what it is
    if not named and suffix not in ("", ".txt", ".ipynb"):
        return Contents(trouble=Ending("no-code"))
    try:
        text = read_text(file, LARGEST_FILE)
    except (NotText, TooLarge):
        return Contents()
    except OSError as error:
        return Contents(trouble=Ending("unreadable", 0, error.strerror or ""))
    if named:
        return Contents(text, named)
    if suffix == ".ipynb":
        code = _code_of_notebook(text, functions)
        return Contents(code, PYTHON, True) if code else Contents()
    if text.startswith("{\\rtf"):
        return Contents(trouble=Ending("document", 0, "RTF"))
    inner = PurePath(PurePath(name).stem).suffix.lower()  # Notepad adds `.txt`
    for language, sign in _SIGNS.items():
        if inner in language.suffixes or re.search(sign, text, re.M):
            return Contents(text, language, True)
    return Contents(trouble=Ending("no-code"))


def _code_of_notebook(text: str, functions: Collection[str]) -> str:
    """Return a notebook's Python cells. A broken cell stays if no other defines its function."""
    try:
        every = json.loads(text)["cells"]
        cells = [
            _as_python("".join(cell["source"])) for cell in every if cell["cell_type"] == "code"
        ]
    except (ValueError, KeyError, TypeError, RecursionError):
        return ""
    sound = [cell for cell in cells if _is_sound(cell)]
    lacking = [name for name in functions if not defines_any("\n".join(sound), [name])]
    return "\n\n".join(cell for cell in cells if cell in sound or defines_any(cell, lacking))


def _as_python(cell: str) -> str:
    """Return a cell without the lines that only a notebook can run."""
    if cell.lstrip().startswith("%%") and not cell.lstrip().startswith(_PYTHON_CELLS):
        return ""
    # In a cell that parses, a line that begins with `%` goes on with a remainder.
    return cell if _is_sound(cell) else _MAGIC.sub(r"\1pass", cell)


def _is_sound(cell: str) -> bool:
    """Return whether a cell parses, here or in a newer Python."""
    problem = script.parse("cell.py", cell).problem
    return not problem or problem.cause == "newer"
