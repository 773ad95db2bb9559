"""Finds the part of a list or a string that each call of a recursion works on.

A call names its part by two bounds, by one index, or by being given a slice. The text suggests
which, and the arguments of the calls must bear it out.
"""

import ast
from collections.abc import Iterator
from itertools import permutations
from typing import Any, NamedTuple

from ..languages.syntax import last_name, names_in
from ..replay.drawings import is_grid
from ..replay.outline import Node, Outline
from ..tracing.values import thaw
from .entries import entry_of

Part = tuple[int, int]  # the first index, and the one after the last
_CUTTERS = ("slice", "substring", "substr")


class Parts(NamedTuple):
    how: str  # `bounds`, `index` or `slice`
    names: tuple[str, ...]  # of the arguments that say it
    of_call: dict[int, Part]  # by the call's first step


class FunctionCalls(NamedTuple):
    """Holds the calls of one recursive function, with its code."""

    outline: Outline
    code: ast.AST
    nodes: list[Node]

    @property
    def parameters(self) -> tuple[str, ...]:
        return self.outline.trace.functions[self.nodes[0].function][1]

    def argument(self, node: Node, name: str) -> Any:
        value = node.arguments[self.parameters.index(name)]
        return None if value is None else thaw(value)

    def caller(self, node: Node) -> Node | None:
        parent = self.outline.nodes[node.parent]
        return parent if parent.step and parent.function == node.function else None

    def pairs(self) -> Iterator[tuple[Node, Node]]:
        return ((caller, node) for node in self.nodes if (caller := self.caller(node)))


def is_sequence(value: Any) -> bool:
    if isinstance(value, list | tuple):
        is_flat = not any(isinstance(entry, list | dict | set) or entry is ... for entry in value)
        return is_flat and not is_grid(value)
    return isinstance(value, str) and len(value) < 300  # the tracer may have cut a longer one


def indexes_in(code: ast.AST) -> dict[str, list[tuple[str, int]]]:
    """Return, by list, each variable that is used as an index of it, with what is added to it."""
    found: dict[str, dict[tuple[str, int], None]] = {}
    for node in ast.walk(code):
        name, keys = (not isinstance(node, ast.Compare) and entry_of(node)) or ("", [])
        match node:
            case ast.Call(ast.Attribute(owner, method), bounds) if method in _CUTTERS:
                name, keys = last_name(owner), bounds
            case ast.Subscript(_, ast.Slice(lower, upper)):
                keys = [bound for bound in (lower, upper) if bound]
            case _ if len(keys) > 1:
                continue
        found.setdefault(name, {}).update(dict.fromkeys(filter(None, map(_index_of, keys))))
    halvings = [
        node for node in ast.walk(code) if isinstance(node, ast.Assign) and _halves(node.value)
    ]
    for name, indexes in found.items():
        for halving in (
            halving for halving in halvings if (last_name(halving.targets[0]), 0) in indexes
        ):
            ends = (node.id for node in ast.walk(halving.value) if isinstance(node, ast.Name))
            indexes |= dict.fromkeys((end, 0) for end in ends if end != name)
    # Where `i` is drawn, `i + 1` is plain to see.
    return {
        name: [index for index in indexes if not index[1] or (index[0], 0) not in indexes]
        for name, indexes in found.items()
        if name and indexes
    }


def _index_of(node: ast.expr) -> tuple[str, int] | None:
    match node:
        case ast.Name(name):
            return name, 0
        case ast.BinOp(ast.Name(name), ast.Add() | ast.Sub() as sign, ast.Constant(int(by))):
            return name, by if isinstance(sign, ast.Add) else -by
        case ast.Tuple([ast.Name(name)]):  # JavaScript's `i++`
            return name, 0
    return None


def _halves(value: ast.expr) -> bool:
    signs = (node.op for node in ast.walk(value) if isinstance(node, ast.BinOp))
    return any(isinstance(sign, ast.FloorDiv | ast.Div | ast.RShift) for sign in signs)


def parts_of(calls: FunctionCalls, name: str, length: int) -> Parts | None:
    """Return the range of the list or string `name` on which each call works."""
    if name in calls.parameters and any(
        caller.arguments[at] != other.arguments[at]
        and len(calls.argument(other, name) or ()) != len(calls.argument(caller, name) or ())
        for at in [calls.parameters.index(name)]
        for caller, other in calls.pairs()
        if is_sequence(calls.argument(caller, name)) and is_sequence(calls.argument(other, name))
    ):
        return _by_slices(calls, name)
    numbers = [
        parameter
        for parameter in calls.parameters
        if all(
            type(calls.argument(node, parameter)) is int
            for node in calls.nodes
            if calls.caller(node)
        )
    ]
    found = (
        *(_by_bounds(calls, name, length, low, high) for low, high in permutations(numbers, 2)),
        *(_by_index(calls, name, length, number) for number in numbers),
    )
    return next(filter(None, found), None)


def _length_at(calls: FunctionCalls, node: Node, name: str, usual: int) -> int:
    value: Any = calls.argument(node, name) if name in calls.parameters else None
    return len(value) if is_sequence(value) else usual


def _by_bounds(calls: FunctionCalls, name: str, length: int, low: str, high: str) -> Parts | None:
    tests = (node for node in ast.walk(calls.code) if isinstance(node, ast.Compare | ast.BinOp))
    if not any({low, high} <= names_in(test) for test in tests):
        return None
    first = calls.nodes[0]
    start, end = calls.argument(first, low), calls.argument(first, high)
    is_left_out = type(end) is not int  # and set to the list's end inside
    if (start or 0) != 0 or not (is_left_out or end in (length - 1, length)):
        return None
    ends = [calls.argument(node, high) for node in calls.nodes]
    after = 0 if length in ends else 1  # where no call has the length, the last index is meant
    parts: dict[int, Part] = {}
    for node in calls.nodes:
        size, caller = _length_at(calls, node, name, length), calls.caller(node)
        start, end = calls.argument(node, low) or 0, calls.argument(node, high)
        part = parts[node.step] = start, end + after if type(end) is int else size
        around = parts[caller.step] if caller else (0, size)
        if type(start) is not int or part[0] < around[0] or part[1] > around[1]:
            return None
    return Parts("bounds", (low, high), parts)


def _by_index(calls: FunctionCalls, name: str, length: int, index: str) -> Parts | None:
    shifts = [by for variable, by in indexes_in(calls.code).get(name, ()) if variable == index]
    loops = (node for node in ast.walk(calls.code) if isinstance(node, ast.For))
    starts_loop = any(
        (last_name(loop.target), 0) in indexes_in(loop).get(name, ()) and _starts_at(loop) == index
        for loop in loops
    )
    values = {node.step: calls.argument(node, index) or 0 for node in calls.nodes}
    if not all(type(value) is int for value in values.values()) or not (shifts or starts_loop):
        return None
    strides = {values[node.step] - values[caller.step] for caller, node in calls.pairs()}
    first = values[calls.nodes[0].step]
    sizes = {node.step: _length_at(calls, node, name, length) for node in calls.nodes}
    if first == 0 and strides - {0} and (strides <= {0, 1} or (starts_loop and min(strides) >= 0)):
        return Parts("index", (index,), {step: (at, sizes[step]) for step, at in values.items()})
    if strides - {0} == {-1} and first in (length - 1, length):
        after = length - first
        return Parts("index", (index,), {step: (0, at + after) for step, at in values.items()})
    return None


def _starts_at(loop: ast.For) -> str:
    match loop.iter:
        case ast.Call(ast.Name("range"), [start, _, *_]) | ast.Tuple([start, *_]):
            return last_name(start)
    return ""


def _by_slices(calls: FunctionCalls, name: str) -> Parts | None:
    parts: dict[int, Part] = {}
    for node in calls.nodes:
        value, caller = calls.argument(node, name), calls.caller(node)
        if not is_sequence(value):
            return None
        start = 0
        if caller:
            whole = calls.argument(caller, name)
            fitting = [at for at in range(len(whole) + 1) if whole[at : at + len(value)] == value]
            if len(fitting) > 1:
                fitting = [
                    offset for offset in _offsets(calls, name, caller, node) if offset in fitting
                ]
            if len(fitting) != 1 or not any(_cuts_in(calls.code, name)):
                return None
            start = parts[caller.step][0] + fitting[0]
        parts[node.step] = start, start + len(value)
    return Parts("slice", (name,), parts)


def _cuts_in(
    code: ast.AST, name: str
) -> Iterator[tuple[ast.expr, ast.expr | None, ast.expr | None]]:
    """Yield each slice of a list in some code, with its bounds."""
    for node in ast.walk(code):
        match node:
            case ast.Subscript(ast.Name(owner), ast.Slice(lower, upper, None)) if owner == name:
                yield node, lower, upper
            case ast.Call(ast.Attribute(ast.Name(owner), method), bounds) if (
                owner == name and method in _CUTTERS
            ):
                yield node, *[*bounds, None, None][:2]  # type: ignore[misc]
            case ast.Assign(
                [ast.Tuple([*first, ast.Starred() | ast.Tuple()])], ast.Name(owner)
            ) if owner == name:
                yield node.value, ast.Constant(len(first)), None


def _offsets(calls: FunctionCalls, name: str, caller: Node, node: Node) -> set[int]:
    """Return the indexes at which a slice may begin, read from the code that cuts it."""
    own = calls.outline.trace.functions[node.function][0]
    made = [
        node
        for node in ast.walk(calls.code)
        if isinstance(node, ast.Call) and last_name(node.func) == own
    ]
    on_line = sorted(
        (call for call in made if call.lineno >= node.via),
        key=lambda call: (call.lineno, call.col_offset),
    )
    earlier = sum(child.via == node.via and child.step < node.step for child in caller.children)
    call = on_line[earlier] if earlier < len(on_line) else on_line[0] if on_line else calls.code
    cuts = [*_cuts_in(call, name)]
    if not cuts:  # it was cut in an earlier line, and given a name
        assigned = (node for node in ast.walk(calls.code) if isinstance(node, ast.Assign))
        for statement in assigned:
            pairs = [(statement.targets[0], statement.value)]
            if isinstance(statement.targets[0], ast.Tuple) and isinstance(
                statement.value, ast.Tuple
            ):
                pairs = [*zip(statement.targets[0].elts, statement.value.elts, strict=False)]
            wanted = (
                value for target, value in pairs if names_in(target) & names_in(call) - {name}
            )
            cuts += [cut for value in wanted for cut in _cuts_in(value, name)]
    spare = len(calls.argument(caller, name)) - len(calls.argument(node, name))
    offsets = set()
    for _, lower, upper in cuts or _cuts_in(calls.code, name):
        is_fixed = isinstance(lower, ast.Constant) and type(lower.value) is int
        if not lower or not upper:
            offsets.add(spare if lower else 0)
        else:
            offsets.add(min(vars(lower)["value"], spare + 1) if is_fixed else -1)
    return offsets
