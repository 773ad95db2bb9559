"""Records each try that a search rejects, with the values of the check that decided it.

The expressions that languages/probes.py names are wrapped in the syntax tree. Each stores its value
in a hidden global with `:=`, which makes no step and no call.
"""

import ast
import builtins
import gc
import marshal
import warnings
from collections.abc import Iterator, Sequence
from types import CodeType, FunctionType
from typing import Any, TypeGuard

from ...languages.line_facts import PARTS
from ...languages.syntax import place_of
from .. import records
from ..values import freeze
from .compiling import compiled
from .log import Log

_UNCHANGING = frozenset((int, bool, float, str, tuple, type(None)))


_LAST = "__last_check__"


class Rejections:
    def __init__(self, log: Log, names: dict[str, Any]) -> None:
        """Prepare to record the program whose globals are `names`."""
        self._log, self._names = log, names
        self._parts: dict[int, list[tuple[int, str]]] = {}  # by check: each number and its global
        self._plain: dict[CodeType, CodeType] = {}  # by each code that has probes

    def probed(
        self, plain: CodeType, text: str, probes: Sequence[Any], is_judged: bool
    ) -> CodeType:
        """Return a program's code with the probes in it. `plain` is its code without them."""
        with warnings.catch_warnings(action="ignore"):  # the plain code has given them already
            try:
                code = compiled(_with_probes(ast.parse(text), probes), plain.co_filename, is_judged)
            except (RecursionError, SyntaxError):  # `:=` is not allowed everywhere
                return plain
        self._plain = dict(zip(_functions_in(code), _functions_in(plain), strict=False))
        for _, number, rejects_if, _ in probes:
            if rejects_if is None:
                self._parts.setdefault(number - number % PARTS, []).append(
                    (number, _global(number))
                )
        vars(builtins).update(__reject__=self._reject)
        return code

    def remove_probes(self) -> None:
        """Give each function its plain code, so that a run past its trace is as fast as ever."""
        for value in gc.get_objects() if self._plain else ():
            if type(value) is FunctionType and (plain := self._plain.get(value.__code__)):
                value.__code__ = plain

    def _reject(self, gate: int, candidate: tuple[Any, ...], outcome: bool) -> bool:
        names, log = self._names, self._log
        check = names.pop(_LAST, -1)
        if log.is_tracing:
            values = []
            for number, name in self._parts.get(check, ()):
                if type(value := names.get(name, ...)) in _UNCHANGING:
                    values.append((number, freeze(value)))
            detail = [*map(freeze, candidate)], check, values
            log.note(records.REJECTIONS, (log.count, gate, marshal.dumps(detail)))
        return outcome


def _global(number: int) -> str:
    return f"__value_{number}__"


def _functions_in(code: CodeType) -> Iterator[CodeType]:
    """Yield the code of each named function. A comprehension's may move when it gets a probe."""
    for inner in code.co_consts:
        if isinstance(inner, CodeType) and inner.co_name[0] != "<":
            yield inner
            yield from _functions_in(inner)


def _with_probes(tree: ast.Module, probes: Sequence[Any]) -> ast.Module:
    by_place: dict[str, list[Any]] = {}
    for place, *probe in probes:
        by_place.setdefault(place, []).insert(0, probe)

    stored: list[set[str]] = [set()]  # the hidden globals of each function that is being visited

    class Prober(ast.NodeTransformer):
        def visit(self, node: Any) -> Any:
            if isinstance(node, ast.FunctionDef):
                stored.append({_LAST})
                node.body = [*map(self.visit, node.body)]
                declaration = ast.copy_location(ast.Global(sorted(stored.pop())), node.body[0])
                node.body.insert(ast.get_docstring(node) is not None, declaration)
                return node
            self.generic_visit(node)
            if isinstance(written := node, ast.expr) and (own := by_place.pop(place_of(node), ())):
                for number, rejects_if, names in own:
                    if rejects_if is None:
                        node = _kept(node, number, stored[-1])
                    else:
                        node = _gate(node, number, rejects_if, names)
                ast.fix_missing_locations(ast.copy_location(node, written))
            return node

    Prober().visit(tree)
    return tree


def _gate(test: ast.expr, number: int, rejects_if: bool, names: list[str]) -> ast.expr:
    """Return `test and __reject__(…)`, or the same with `or`."""
    candidate = ast.Tuple([ast.Name(name, ast.Load()) for name in names], ast.Load())
    given = [ast.Constant(number), candidate, ast.Constant(rejects_if)]
    call = ast.Call(ast.Name("__reject__", ast.Load()), given, [])
    return ast.BoolOp(ast.And() if rejects_if else ast.Or(), [test, call])


def _kept(node: ast.expr, number: int, stored: set[str]) -> ast.expr:
    """Return an expression that also stores its value, and if it is a check, its number."""

    def store(name: str, value: ast.expr) -> ast.expr:
        stored.add(name)
        return ast.NamedExpr(ast.Name(name, ast.Store()), value)

    if number % PARTS:
        return store(_global(number), node)
    # The end of `0 <= r < n` may not run, and must then not show the value of an earlier time.
    later = (part for end in getattr(node, "comparators", ())[1:] for part in ast.walk(end))
    resets = [store(part.target.id, ast.Constant(...)) for part in later if _is_probe(part)]
    parts = [*resets, store(_global(number), node), store(_LAST, ast.Constant(number))]
    return ast.Subscript(ast.Tuple(parts, ast.Load()), ast.Constant(len(resets)), ast.Load())


def _is_probe(node: ast.AST) -> TypeGuard[ast.NamedExpr]:
    return isinstance(node, ast.NamedExpr) and node.target.id.startswith("__value_")
