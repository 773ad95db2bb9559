"""Translates a problem file's examples, which are Python, for a submission in each language."""

import ast
import json
from collections.abc import Sequence
from typing import Any

from ...languages import JAVASCRIPT, PYTHON
from ...languages.language import Language
from ...problems.files.javascript import NotPlain, in_javascript
from ...problems.files.record import ProblemFile
from ...problems.inputs import BadInput
from ...tracing.records import UNDEFINED
from ...tracing.snapshots import Snapshot, snapshot, thawed
from ..submission import Submission
from .key import Observed, setting_of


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

    def setting(self, submission: Submission) -> str:
        """Return the examples' environment as JSON.

        Given code that was pasted unchanged is replaced.
        """
        file = self._file
        if not file.functions:  # the examples are the program's own
            return json.dumps(setting_of(file, {}) | {"functions": None})
        theirs = {*map(_essence, submission.script.tree.body)}
        same = (one for one in file.given if _essence(ast.parse(one.text).body[0]) in theirs)
        return json.dumps(
            setting_of(file, submission.calls, [name for one in same for name in one.names])
        )

    def literal(self, value: Snapshot) -> str:
        return repr(thawed(value, {}))


class JavaScriptDialect(PythonDialect):
    is_loose = True
    nothing = JAVASCRIPT.spelling.nothing

    def shown(self, sources: Sequence[str]) -> str:
        names = {one.name: JAVASCRIPT.function_name(one.name) for one in self._file.functions}
        return "\n".join(in_javascript(one, names) for one in sources)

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
        return Observed(frozen, text, printed, outside, ending[2] if ending else "", ending)

    def setting(self, submission: Submission) -> str:
        return ""


def dialect_of(language: Language, file: ProblemFile) -> PythonDialect:
    return {PYTHON: PythonDialect, JAVASCRIPT: JavaScriptDialect}[language](file)


def _essence(node: ast.stmt) -> str:
    """Return a definition's code without its comments and docstrings."""
    tree = ast.parse(ast.unparse(node))
    for one in ast.walk(tree):
        if isinstance(one, ast.FunctionDef | ast.ClassDef) and ast.get_docstring(one) is not None:
            one.body = one.body[1:]
    return ast.dump(tree)
