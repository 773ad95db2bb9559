"""Translates a problem file's examples, which are Python, for a submission in each language."""

import ast
import json
from collections.abc import Sequence
from typing import Any

from ..languages.javascript.language import JAVASCRIPT
from ..languages.language import Language
from ..languages.python import PYTHON
from ..languages.spelling import UNDEFINED
from ..problems.input_forms import BadInput
from ..problems.record import ProblemFile, on_their_lines
from ..tracing.snapshots import Snapshot, snapshot, thawed
from .cases.javascript import NotPlain, in_javascript
from .cases.key import Observed
from .submission import Submission


class PythonDialect:
    is_loose = False
    nothing = PYTHON.spelling.nothing

    def __init__(self, file: ProblemFile) -> None:
        self._file = file

    def shown(self, sources: Sequence[str]) -> str:
        return "\n".join(sources)

    def typed(self, sources: Sequence[str]) -> str:
        return self.shown(sources)

    def value_text(self, text: str) -> str:
        return text

    def to_run(self, source: str, calls: dict[str, str]) -> str:
        return source

    def observed(self, result: Sequence[Any]) -> Observed:
        return Observed(*result)

    def setting(self, submission: Submission, with_maker: bool) -> str:
        """Return the setting that child/examples.py describes, as JSON."""
        file = self._file
        theirs = {*map(_essence, submission.script.tree.body)} if file.given else set()
        same = (part for part in file.given if _essence(ast.parse(part.text).body[0]) in theirs)
        setting = {
            "given": on_their_lines(part for part in file.given if not part.is_late),
            "late": [part.text for part in file.given if part.is_late],
            # A program's own examples have no problem, and so ask for no function.
            "functions": submission.calls if file.functions else None,
            "copied": [name for part in same for name in part.names],
            "maker": on_their_lines(file.maker) if with_maker else "",
            "file": file.file_name,
        }
        return json.dumps(setting)

    def literal(self, value: Snapshot) -> str:
        return repr(thawed(value, {}))


class JavaScriptDialect(PythonDialect):
    is_loose = True
    nothing = JAVASCRIPT.spelling.nothing

    def shown(self, sources: Sequence[str]) -> str:
        names = {
            function.name: JAVASCRIPT.function_name(function.name)
            for function in self._file.functions
        }
        return "\n".join(in_javascript(source, names) for source in sources)

    def typed(self, sources: Sequence[str]) -> str:
        try:
            return self.shown(sources)
        except NotPlain:
            raise BadInput("not-plain") from None

    def value_text(self, text: str) -> str:
        try:
            return JAVASCRIPT.spelling.brief(ast.literal_eval(text))
        except (SyntaxError, ValueError, TypeError):
            return text

    def to_run(self, source: str, calls: dict[str, str]) -> str:
        return in_javascript(source, calls, to_run=True)

    def observed(self, result: Sequence[Any]) -> Observed:
        value, printed, outside, ending = result
        text = "" if value in (None, UNDEFINED) else JAVASCRIPT.spelling.brief(value)
        frozen = snapshot(None if value == UNDEFINED else value)
        return Observed(frozen, text, printed, outside, ending[2] if ending else "", "", ending)

    def setting(self, submission: Submission, with_maker: bool) -> str:
        return ""


def dialect_of(language: Language, file: ProblemFile) -> PythonDialect:
    return {PYTHON: PythonDialect, JAVASCRIPT: JavaScriptDialect}[language](file)


def _essence(node: ast.stmt) -> str:
    """Return a definition's code without its comments and docstrings."""
    tree = ast.parse(ast.unparse(node))
    for holder in ast.walk(tree):
        if (
            isinstance(holder, ast.FunctionDef | ast.ClassDef)
            and ast.get_docstring(holder) is not None
        ):
            holder.body = holder.body[1:]
    return ast.dump(tree)
