"""Compiles a program whose function is judged, as nearly as it can like the page's Python."""

import __future__

import ast
import linecache
import sys
from types import CodeType
from typing import Any

# From 3.14 on, an annotation is not evaluated until it is asked for.
_FLAGS = __future__.annotations.compiler_flag if sys.version_info < (3, 14) else 0


def is_imported(job: dict[str, Any]) -> bool:
    """Return whether a job calls into its file, which then does not run as `__main__`."""
    return "cases" in job or bool(job["call"])


def compiled(text: str | ast.Module, filename: str, is_judged: bool) -> CodeType:
    """Compile a program. If it is judged, annotations are not evaluated, as in Python 3.14."""
    code: CodeType = compile(text, filename, "exec", _FLAGS if is_judged else 0, dont_inherit=True)
    return code


def remember_source(filename: str, text: str) -> None:
    """Let `inspect` find a program's source, which may be on no disk."""
    linecache.cache[filename] = len(text), None, text.splitlines(keepends=True), filename
