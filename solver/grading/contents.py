"""Tells what a file that was handed in holds, whatever its name is."""

import json
import re
from pathlib import Path
from typing import NamedTuple

from ..languages import JAVASCRIPT, LANGUAGES, PYTHON
from ..languages.language import Language
from ..tracing import script
from ..tracing.records import Ending
from ..tracing.syntax import camel_case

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


class Contents(NamedTuple):
    text: str = ""
    language: Language | None = None  # if it is code
    is_taken_out: bool = False  # of a file that is no program by its name
    trouble: Ending | None = None

    def defines(self, function: str) -> bool:
        names = f"({re.escape(function)}|{re.escape(camel_case(function))})"
        made = rf"\b{names}\s*=\s*(lambda\b|function\b|\(.*\)\s*=>|\w+\s*=>)"
        return bool(
            re.search(rf"^[^#/\n]*(\b(def|function\*?)\s+{names}\b|{made})", self.text, re.M)
        )


def contents_of(file: Path) -> Contents:
    suffix = file.suffix.lower()
    try:
        text = file.read_text("utf-8-sig", "replace")
    except OSError as error:
        return Contents(trouble=Ending("unreadable", 0, error.strerror or ""))
    if named := next((one for one in LANGUAGES.values() if suffix in one.suffixes), None):
        return Contents(text, named)
    if suffix == ".ipynb":
        code = _code_of_notebook(text)
        return Contents(code, PYTHON if code else None, True)
    if suffix in _DOCUMENTS or text.startswith("{\\rtf"):
        return Contents(trouble=Ending("document", 0, _DOCUMENTS.get(suffix, "RTF")))
    if suffix in script.SUFFIXES:
        return Contents()  # the judge says what it is
    inner = Path(file.stem).suffix.lower()  # Notepad adds `.txt`
    fitting = (
        one for one, sign in _SIGNS.items() if inner in one.suffixes or re.search(sign, text, re.M)
    )
    language = next(fitting, None) if suffix in ("", ".txt") else None
    return Contents(text, language, True, None if language else Ending("no-code"))


def _code_of_notebook(text: str) -> str:
    """Return the cells that are Python, without the lines that only a notebook can run."""
    try:
        cells = [
            "".join(one["source"])
            for one in json.loads(text)["cells"]
            if one["cell_type"] == "code"
        ]
    except (ValueError, KeyError, TypeError):
        return ""
    plain = (re.sub(r"^([%!].*)", r"# \1", one, flags=re.M) for one in cells)
    return "\n\n".join(
        one for one in plain if "def " in one or not script.parse("cell.py", one).problem
    )
