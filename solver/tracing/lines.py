"""What each line of a program can do, read from its syntax tree before it runs."""

import ast
from collections.abc import Iterator
from typing import NamedTuple

# What a line can change, each with all before it. The tracer looks no further than it must.
NOTHING, OWN_NAMES, CONTENTS, OTHER_NAMES = range(4)

_HARMLESS = frozenset(
    "abs all any bool divmod enumerate frozenset int isinstance len list max min print range "  # noqa: SIM905
    "reversed set sorted str sum tuple zip".split()
)
_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


class Store(NamedTuple):
    """`name[variable + shift] = …`"""

    name: str  # without `self.`
    variable: str
    shift: int
    constant: bool  # whether it writes a constant, which clears an entry


class Lines:
    def __init__(self, tree: ast.AST) -> None:
        self.effects: dict[int, int] = {}
        self.folded: dict[int, int] = {}  # the first line of a statement that is one step
        self.stores: dict[int, Store] = {}
        self.leaves: dict[int, int] = {}  # each early `return` or `break`, with the line over it
        nodes = list(ast.walk(tree))
        self._traced = _HARMLESS | {node.name for node in nodes if isinstance(node, _FUNCTIONS)}
        self._shared = {
            name
            for node in nodes
            if isinstance(node, ast.Global | ast.Nonlocal)
            for name in node.names
        }
        for node in nodes:
            if isinstance(node, ast.stmt):
                self._read(node)

    def _read(self, statement: ast.stmt) -> None:
        parts = list(_own_parts(statement))
        first = statement.lineno
        last = max(getattr(part, "end_lineno", first) for part in [None, *parts])
        effect = max(map(self._effect, [statement, *parts]))
        folds = last > first or any(isinstance(part, _COMPREHENSIONS) for part in parts)
        for line in range(first, last + 1):
            self.effects[line] = max(effect, self.effects.get(line, NOTHING))
            if folds:
                self.folded[line] = first
        if isinstance(statement, ast.If | ast.For | ast.While):
            for inner in statement.body:
                if isinstance(inner, ast.Return | ast.Break):
                    self.leaves[inner.lineno] = first
        elif isinstance(statement, ast.Assign | ast.AugAssign):
            constant = isinstance(statement, ast.Assign) and _is_constant(statement.value)
            stores = (_store(part, constant) for part in parts)
            if store := next(filter(None, stores), None):
                self.stores[first] = store

    def _effect(self, node: ast.AST) -> int:
        match node:
            case ast.Attribute(ctx=ast.Store() | ast.Del()):
                return OTHER_NAMES
            case ast.Name(id=name, ctx=ast.Store()) if name in self._shared:
                return OTHER_NAMES
            case ast.Name(ctx=ast.Store()) | ast.ImportFrom():
                return OWN_NAMES
            case ast.Call(func=ast.Name(id=name)) if name in self._traced:
                return NOTHING
            case ast.Call() | ast.AugAssign() | ast.Subscript(ctx=ast.Store() | ast.Del()):
                return CONTENTS
        return NOTHING


def _own_parts(node: ast.AST) -> Iterator[ast.AST]:
    """The expressions of a statement, without the statements inside it."""
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, ast.stmt | ast.ExceptHandler | ast.match_case):
            yield child
            yield from _own_parts(child)


def _is_constant(node: ast.expr) -> bool:
    return isinstance(node.operand if isinstance(node, ast.UnaryOp) else node, ast.Constant)


def _store(node: ast.AST, constant: bool) -> Store | None:
    if not isinstance(node, ast.Subscript) or not isinstance(node.ctx, ast.Store):
        return None
    name = ast.unparse(node.value).rpartition(".")[2]
    match node.slice:
        case ast.Name(id=index):
            return Store(name, index, 0, constant)
        case ast.BinOp(ast.Name(id=index), ast.Add() | ast.Sub() as sign, ast.Constant(int(by))):
            return Store(name, index, by if isinstance(sign, ast.Add) else -by, constant)
    return None
