"""Proposes edits of calls and names: an extra argument, a misplaced bracket, an unknown name."""

import ast
import builtins
import difflib
from collections.abc import Iterator

from ...languages.edit import Edit, Text
from ...languages.syntax import bound_names, last_name
from .expressions import may_change, role_of
from .templates import placed, strength

_PLAIN = {*dir(builtins), "Math", "Array", "undefined"}
MOST_NAMES = 12


def call_edits(text: Text) -> Iterator[Edit]:
    defined = bound_names(text.tree) | _PLAIN | {function.name for function in text.functions}
    for function in text.functions:
        yield from _returning(text, function)
    for node in [*text.parents]:
        if not isinstance(node, ast.expr) or not text.function_of(node) or not text.of(node):
            continue
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load) and node.id not in defined:
            yield from _known_names(text, node)
        if isinstance(node, ast.Call) and last_name(node.func) == "print":
            if len(node.args) == 1 and isinstance(text.parents[node], ast.Expr):
                yield text.replace("printed", 1.5, node, f"return {text.of(node.args[0])}")
        elif may_change(text, node):
            for cost, new in _reshaped(text, node):
                yield text.replace(role_of(text, node), cost, node, new)


def _returning(text: Text, function: ast.FunctionDef) -> Iterator[Edit]:
    """Yield an edit that adds `return` at the end of each branch of a function that has none."""

    def ends(block: list[ast.stmt]) -> Iterator[ast.stmt]:
        if block and isinstance(last := block[-1], ast.If):
            yield from (*ends(last.body), *ends(last.orelse))
        else:
            yield from block[-1:]

    splices, kind = [], "dropped"
    for node in ends(function.body):
        match node:
            case ast.Expr(ast.Call(ast.Name("print"), [value]) as call):
                kind = "printed"
                splices.append((*text.span(call), f"return {text.of(value)}"))
            case ast.Expr(value) if text.recurses(value):
                splices.append((*text.span(value), f"return {text.of(value)}"))
    if len(splices) > 1:
        yield Edit(kind, 1, text.source.count("\n", 0, splices[0][0]) + 1, tuple(splices))


def _known_names(text: Text, node: ast.Name) -> Iterator[Edit]:
    """Yield edits that replace an undefined name with a known one, everywhere or only here."""
    variables = text.variables(node)
    if node.id in variables:
        return
    is_called = getattr(text.parents[node], "func", None) is node
    names = ([function.name for function in text.functions] if is_called else []) + variables[
        :MOST_NAMES
    ]
    close = difflib.get_close_matches(node.id, [*names, "True", "False", "None", "len", "range"], 2)
    twins = [name for name in text.parents if isinstance(name, ast.Name) and name.id == node.id]
    twins = [twin for twin in twins if text.function_of(twin) is text.function_of(node)]
    for name in dict.fromkeys([*close, *names]):
        cost = 0.5 if name in close else 1.5
        if node is twins[0] and len(twins) > 1:
            yield Edit("name", cost, node.lineno, tuple((*text.span(twin), name) for twin in twins))
        yield text.replace("name", cost + (len(twins) > 1), node, name)


def _reshaped(text: Text, node: ast.expr) -> Iterator[tuple[float, str]]:
    def call(function: ast.expr, arguments: list[str]) -> str:
        return f"{text.of(function)}({', '.join(arguments)})"

    def bare(inner: ast.expr) -> str:
        return placed(text.of(inner), strength(inner), text, node)

    match node:
        case ast.Call(function, arguments, []) if text.of(function):
            given = [*map(text.of, arguments)]
            yield 4, text.of(function)
            for at, argument in enumerate(arguments):
                yield 3.5, bare(argument)
                yield 3.5, call(function, given[:at] + given[at + 1 :])
                if isinstance(argument, ast.Call) and text.of(argument.func):
                    inner = [*map(text.of, argument.args)]
                    taken = call(argument.func, inner + given[at + 1 : at + 2])
                    yield 2, call(function, [*given[:at], taken, *given[at + 2 :]])
                    left = call(argument.func, inner[:-1])
                    yield 2, call(function, [*given[:at], left, *inner[-1:], *given[at + 1 :]])
            if len(given) == 1 and isinstance(function, ast.Name):
                yield 3, f"{function.id}[{given[0]}]"
        case ast.Subscript(owner, key):
            yield 3.5, bare(owner)
            if not isinstance(key, ast.Slice):
                yield 3.5, call(owner, [text.of(key)])
        case ast.List([entry]) | ast.Tuple([entry]) if text.of(entry):
            yield 3, bare(entry)
        case ast.Tuple([]):
            yield 2, "[]"
        case ast.BinOp(_, _, right):
            yield 5, bare(right)
    parent = text.parents[node]
    if isinstance(parent, ast.BinOp | ast.AugAssign) and isinstance(
        node, ast.Name | ast.Subscript | ast.Call
    ):
        yield 3.5, f"[{text.of(node)}]"
    if isinstance(node, ast.Attribute) and getattr(parent, "func", None) is not node:
        yield 2, f"{text.of(node)}()"
