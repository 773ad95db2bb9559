"""Reads from the syntax tree what each line of a program can do, before it runs."""

import ast
from collections.abc import Iterator
from typing import NamedTuple

from .syntax import calls_in, last_name, names_in

# What a line can change, as bits. The tracer looks no further than it must.
NOTHING, OWN_NAMES, CONTENTS, OTHER_NAMES, OUTPUT, DESCRIPTORS = 0, 1, 2, 4, 8, 16
UNKNOWN = OWN_NAMES | CONTENTS
PARTS = 16  # the probe of a check has a multiple of this as its number, and its parts those after

HARMLESS = frozenset(
    "abs all any bool divmod enumerate frozenset int isinstance len list max min print range "  # noqa: SIM905
    "reversed set sorted str sum tuple zip".split()
)
_WRITERS = {"print": OUTPUT, "write": OUTPUT | DESCRIPTORS, "system": OUTPUT | DESCRIPTORS}
_CACHES = {"cache", "lru_cache"}
_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


class Store(NamedTuple):
    """Describes an assignment of the form `name[variable + shift] = …`."""

    name: str  # without `self.`
    variable: str
    shift: int
    constant: bool  # whether it writes a constant, which clears an entry


class Facts(NamedTuple):
    """Holds what a tracer knows from a program's text. Each dict is keyed by line."""

    stores: dict[int, Store]
    leaves: dict[int, int]  # each early `return` or `break`, with the line of the test over it
    loops: dict[int, str]  # the variable of the innermost loop around a line
    cached: list[str]  # the functions whose answers a library remembers


class LineFacts:
    def __init__(self, tree: ast.AST) -> None:
        self.effects: dict[int, int] = {}
        self.stored: dict[int, tuple[str, ...]] = {}  # the names that a line may assign
        self.folded: dict[int, int] = {}  # the first line of a statement that is one step
        self.parts: dict[int, list[ast.AST]] = {}  # the statements on a line, and their expressions
        self.lambdas: dict[int, str] = {}  # those that call themselves, with their names
        self.facts = Facts({}, {}, {}, [])
        nodes = list(ast.walk(tree))
        self.defined = {node.name for node in nodes if isinstance(node, _FUNCTIONS)}
        self.classes = {node.name for node in nodes if isinstance(node, ast.ClassDef)}
        top = getattr(tree, "body", ())
        self.only_defines = not any(
            isinstance(node, ast.Expr | ast.Assign | ast.If | ast.For) and any(calls_in(node))
            for node in top
        )
        self._traced = HARMLESS | self.defined
        self._shared = {
            name
            for node in nodes
            if isinstance(node, ast.Global | ast.Nonlocal)
            for name in node.names
        }
        for node in nodes:  # outer statements come before those inside them
            if isinstance(node, ast.stmt):
                self._note_effects(node)
                self._note_facts(node)

    def _note_effects(self, statement: ast.stmt) -> None:
        parts = list(_own_parts(statement))
        first = statement.lineno
        last = max(getattr(part, "end_lineno", first) for part in [None, *parts])
        effect = NOTHING
        for part in [statement, *parts]:
            effect |= self._effect(part)
        names = [
            part.id
            for part in parts
            if isinstance(part, ast.Name) and isinstance(part.ctx, ast.Store)
        ]
        folds = last > first or any(isinstance(part, _COMPREHENSIONS) for part in parts)
        for line in range(first, last + 1):
            self.effects[line] = effect | self.effects.get(line, NOTHING)
            self.stored[line] = (*self.stored.get(line, ()), *names)
            self.parts.setdefault(line, []).extend([statement, *parts])
            if folds:
                self.folded[line] = first

    def _note_facts(self, statement: ast.stmt) -> None:
        facts, first = self.facts, statement.lineno
        lines = range(first, (statement.end_lineno or first) + 1)
        if isinstance(statement, ast.If | ast.For | ast.While):
            for inner in statement.body:
                if isinstance(inner, ast.Return | ast.Break):
                    facts.leaves[inner.lineno] = first
        if isinstance(statement, ast.For):
            names = (part.id for part in ast.walk(statement.target) if isinstance(part, ast.Name))
            if name := next((name for name in names if name not in {"_", *self._shared}), ""):
                facts.loops.update(dict.fromkeys(lines, name))
        elif isinstance(statement, _FUNCTIONS):
            if any(names_in(decorator) & _CACHES for decorator in statement.decorator_list):
                facts.cached.append(statement.name)
        elif isinstance(statement, ast.Assign | ast.AugAssign):
            constant = isinstance(statement, ast.Assign) and _is_constant(statement.value)
            stores = (_store(part, constant) for part in _own_parts(statement))
            if store := next(filter(None, stores), None):
                facts.stores[first] = store
        match statement:
            case ast.Assign([ast.Name(id=name)], ast.Lambda() as value) if name in dict(
                calls_in(value)
            ):
                self.lambdas[value.lineno] = name
            case ast.Assign([ast.Name(id=name)], ast.Call(func=wrapper)) if (
                names_in(wrapper) & _CACHES
            ):
                facts.cached.append(name)

    def _effect(self, node: ast.AST) -> int:
        match node:
            case ast.Attribute(ctx=ast.Store() | ast.Del()):
                return UNKNOWN | OTHER_NAMES
            case ast.Name(id=name, ctx=ast.Store()) if name in self._shared:
                return UNKNOWN | OTHER_NAMES
            case ast.Name(ctx=ast.Store()):
                return OWN_NAMES
            case ast.ImportFrom():
                return UNKNOWN
            case ast.Call(func=function):
                traced = isinstance(function, ast.Name) and function.id in self._traced
                return (NOTHING if traced else CONTENTS) | _WRITERS.get(last_name(function), 0)
            case ast.AugAssign() | ast.Subscript(ctx=ast.Store() | ast.Del()):
                return CONTENTS
        return NOTHING


def _own_parts(statement: ast.stmt) -> Iterator[ast.AST]:
    """Yield the expressions of a statement from the left, without the statements inside it."""
    waiting = [*ast.iter_child_nodes(statement)][::-1]
    while waiting:
        part = waiting.pop()
        if not isinstance(part, ast.stmt | ast.ExceptHandler | ast.match_case):
            yield part
            waiting += [*ast.iter_child_nodes(part)][::-1]


def _is_constant(node: ast.expr) -> bool:
    return isinstance(node.operand if isinstance(node, ast.UnaryOp) else node, ast.Constant)


def _store(node: ast.AST, constant: bool) -> Store | None:
    if not isinstance(node, ast.Subscript) or not isinstance(node.ctx, ast.Store):
        return None
    match node.value:
        case ast.Subscript(slice=ast.Constant(str(key))):  # a dict that stands for an object
            name = key
        case _:
            name = last_name(node.value)
    match node.slice:
        case ast.Name(id=index):
            return Store(name, index, 0, constant)
        case ast.BinOp(ast.Name(id=index), ast.Add() | ast.Sub() as sign, ast.Constant(int(by))):
            return Store(name, index, by if isinstance(sign, ast.Add) else -by, constant)
    return None
