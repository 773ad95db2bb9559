"""Records each try that a search rejects, with the values of the check that decided it.

The expressions that languages/probes.py names are wrapped in the syntax tree. A value is kept by
built-in functions alone, so that makes no step, and no frame on the stack.
"""

import ast
import builtins
import gc
import marshal
import warnings
from collections import deque
from collections.abc import Iterator, Sequence
from types import CodeType, FunctionType
from typing import Any

from ...languages.line_facts import PARTS
from ...languages.syntax import place_of
from .. import records
from ..values import freeze
from .compiling import compiled
from .log import Log

_UNCHANGING = frozenset((int, bool, float, str, tuple, type(None)))


class Rejections:
    def __init__(self, log: Log) -> None:
        self._log = log
        self._kept = deque[tuple[int, Any]](maxlen=2 * PARTS)
        self._plain: dict[CodeType, CodeType] = {}  # by each code that has probes

    def probed(
        self, plain: CodeType, text: str, probes: Sequence[Any], is_judged: bool
    ) -> CodeType:
        """Return a program's code with the probes in it. `plain` is its code without them."""
        with warnings.catch_warnings(action="ignore"):  # the plain code has given them already
            try:
                code = compiled(_with_probes(ast.parse(text), probes), plain.co_filename, is_judged)
            except RecursionError:
                return plain
        self._plain = dict(zip(_functions_in(code), _functions_in(plain), strict=False))
        vars(builtins).update(__keep__=self._kept.append, __only__=max, __reject__=self._reject)
        return code

    def remove_probes(self) -> None:
        """Give each function its plain code, so that a run past its trace is as fast as ever."""
        for value in gc.get_objects() if self._plain else ():
            if type(value) is FunctionType and (plain := self._plain.get(value.__code__)):
                value.__code__ = plain

    def _reject(self, gate: int, candidate: tuple[Any, ...], outcome: bool) -> bool:
        kept, log = self._kept, self._log
        if log.is_tracing:
            check, values, met = kept[-1][0] if kept else 0, {}, set()
            while kept:
                number, value = kept.pop()
                if not check <= number < check + PARTS or number in met or check % PARTS:
                    break
                met.add(number)
                if type(value) in _UNCHANGING:
                    values[number] = freeze(value)
            detail = [*map(freeze, candidate)], check if met else -1, [*values.items()]
            log.note(records.REJECTIONS, (log.count, gate, marshal.dumps(detail)))
        kept.clear()
        return outcome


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

    class Prober(ast.NodeTransformer):
        def visit(self, node: ast.AST) -> ast.AST:
            self.generic_visit(node)
            if isinstance(written := node, ast.expr):
                for probe in by_place.pop(place_of(written), ()):
                    node = _wrapped(node, *probe)  # type: ignore[arg-type]
                    ast.fix_missing_locations(ast.copy_location(node, written))
            return node

    Prober().visit(tree)
    return tree


def _wrapped(node: ast.expr, number: int, rejects_if: bool | None, names: list[str]) -> ast.expr:
    load = ast.Load()
    if rejects_if is not None:  # `test and __reject__(…)`, or the same with `or`
        candidate = ast.Tuple([ast.Name(name, load) for name in names], load)
        given = [ast.Constant(number), candidate, ast.Constant(rejects_if)]
        call = ast.Call(ast.Name("__reject__", load), given, [])
        return ast.BoolOp(ast.And() if rejects_if else ast.Or(), [node, call])
    pair, keep = ast.Tuple([ast.Constant(number), node], load), ast.Name("__keep__", load)
    if isinstance(node, ast.Name):  # `__keep__((number, name)) or name`
        return ast.BoolOp(ast.Or(), [ast.Call(keep, [pair], []), node])
    # `max([(number, value)], key=__keep__)[1]` keeps a value and gives it back.
    only = ast.Call(
        ast.Name("__only__", load), [ast.Tuple([pair], load)], [ast.keyword("key", keep)]
    )
    return ast.Subscript(only, ast.Constant(1), load)
