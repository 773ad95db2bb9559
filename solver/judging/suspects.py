"""Guesses the line to look at, from the verdict and the program's shape, when no fix was found."""

import ast
from collections.abc import Collection, Iterator
from typing import NamedTuple

from ..languages.edit import Text
from ..languages.syntax import calls_in, last_name
from ..tracing.script import Script
from .repair.statements import undos_of
from .verdict import Verdict

# The reasons whose own line is the one to change.
TELLING = {"never-lifted": "undo", "one-list": "copy", "one-row": "copy", "too-few": "base"}


class Suspect(NamedTuple):
    kind: str
    line: int
    sure: bool = False


def suspect(script: Script, verdict: Verdict, ran: Collection[int]) -> Suspect | None:
    """Return the likeliest faulty line among the lines that `ran`, or where the program stopped."""
    if script.problem:
        return Suspect("unrunnable", verdict.line, True) if verdict.line else None
    if verdict.reason in TELLING and verdict.line:
        return Suspect(TELLING[verdict.reason], verdict.line, True)
    guesses = _suspects(Text(script), verdict)
    return next(
        (
            guess
            for guess in guesses
            if guess.sure or guess.line in ran or guess.line == verdict.line
        ),
        None,
    )


def _suspects(text: Text, verdict: Verdict) -> Iterator[Suspect]:
    searches = [function for function in text.functions if function.name in text.recursive]
    if verdict.reason == "never-called":
        names = {function.name for function in text.functions}
        lines = [call.lineno for name, call in calls_in(text.tree) if name in names]
        yield from (Suspect("uncalled", line, True) for line in sorted(lines)[-1:])
    if verdict.reason == "state-left":
        yield from (Suspect("shared", line, True) for line in _grown_defaults(text))
        yield from (Suspect("shared", line) for line in _kept(text))
    if verdict.reason in ("stopped-early", "twice") and verdict.line:
        yield Suspect("loop", verdict.line)
    if verdict.verdict != "wrong" and verdict.reason != "recursion" and verdict.line:
        yield Suspect("stops", verdict.line)
    for search in searches if verdict.reason == "recursion" else ():
        yield Suspect("base", search.body[0].lineno)
    calls = [
        node
        for search in searches
        for node in ast.walk(search)
        if isinstance(node, ast.stmt) and _calls_here(text, node)
    ]
    for call in calls:
        if isinstance(call, ast.Expr) and text.gives_values(text.function_of(call)):
            yield Suspect("dropped", call.lineno)
        if _lacks_undo(text, call):
            yield Suspect("undo", call.end_lineno or 0)
    if verdict.reason not in ("miscounted", "twice"):
        yield from (Suspect("test", line) for call in calls for line in _tests_before(text, call))
    yield from (Suspect("call", call.lineno) for call in calls)
    if verdict.line:
        yield Suspect("value", verdict.line)
    yield from (Suspect("value", function.body[-1].lineno) for function in text.functions[::-1])


def _grown_defaults(text: Text) -> Iterator[int]:
    """Yield the line of each default such as `out=[]`, which its function adds to and returns."""
    for function in (
        () if text.language.runs_in_host else text.functions
    ):  # JavaScript makes it anew
        pairs = zip(function.args.args[::-1], function.args.defaults[::-1], strict=False)
        methods = (call.func for name, call in calls_in(function) if name in ("append", "add"))
        grown = {last_name(getattr(method, "value", method)) for method in methods}
        returns = (node for node in ast.walk(function) if isinstance(node, ast.Return))
        given_back = {last_name(node.value or node) for node in returns}
        for parameter, default in pairs:
            if isinstance(default, ast.List) and parameter.arg in grown & given_back:
                yield default.lineno


def _kept(text: Text) -> Iterator[int]:
    """Yield the lines that define lists and counters which outlive a call."""
    for node in ast.walk(text.tree):
        if isinstance(node, ast.arguments):
            yield from (
                value.lineno for value in node.defaults if isinstance(value, ast.List | ast.Dict)
            )
    for node in ast.walk(text.tree):
        if isinstance(node, ast.Assign) and not text.function_of(node):
            yield node.lineno


def _calls_here(text: Text, node: ast.stmt) -> bool:
    """Return whether a statement recurses in its own line, and not in a block below it."""
    return text.recurses(node.test if isinstance(node, ast.If) else node) and not isinstance(
        node, ast.For | ast.While | ast.FunctionDef
    )


def _lacks_undo(text: Text, call: ast.stmt) -> bool:
    block = text.block_of(call)
    at = block.index(call)
    after = " ".join(map(ast.unparse, block[at + 1 :]))
    pushes = [
        undo for statement in block[:at] for undo in undos_of(text, statement) if undo.endswith(")")
    ]
    in_a_loop = any(isinstance(outer, ast.For | ast.While) for outer in text.around(call))
    return in_a_loop and any(undo.partition(".")[0] not in after for undo in pushes)


def _tests_before(text: Text, call: ast.stmt) -> Iterator[int]:
    """Yield the lines of the tests that guard a call: a helper's comparison, or else the `if`."""
    block = text.block_of(call)
    guards = [outer for outer in text.around(call) if isinstance(outer, ast.If)]
    guards += [
        statement for statement in block[: block.index(call)] if isinstance(statement, ast.If)
    ]
    for guard in guards:
        if not any(isinstance(outer, ast.For | ast.While) for outer in text.around(guard)):
            continue
        asked = {name for name, _ in calls_in(guard.test)} - text.recursive
        helpers = [function for function in text.functions if function.name in asked]
        tests = [
            node
            for helper in helpers
            for node in ast.walk(helper)
            if isinstance(node, ast.If | ast.Return)
        ]
        parts = [
            test
            for test in tests
            if any(
                isinstance(part, ast.Compare | ast.Subscript) or last_name(part) == "all"
                for part in ast.walk(test)
            )
        ]
        yield min((part.lineno for part in parts), default=guard.lineno)
