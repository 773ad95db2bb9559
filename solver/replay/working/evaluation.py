"""Follows some statements in the order in which they ran, with the values that are known.

Where a value that decides the way is unknown, both ways are followed. Only the ways that make just
the recorded calls count, and only what all of those agree on is kept.
"""

import ast
import contextlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import islice
from typing import Any, NamedTuple

from ...languages.arithmetic import Opaque, Unsure
from ...languages.spelling import MAP, NUMBERED, UNDEFINED, Value
from ...languages.syntax import dotted_name, last_name
from ...tracing.values import thaw
from .line_runs import LineCall
from .program_index import ProgramIndex, origin_of, stored_in

UNKNOWN = object()
MOST_WAYS = 24
MOST_ENTRIES, MOST_LETTERS = 200, 300  # from here on, the tracer may have cut a value short
_PURE = {"len", "abs", "min", "max", "sum", "int", "bool", "str", "range", "sorted", "isinstance"}
_PURE |= {"list", "tuple", "set", "print", "enumerate", "zip", "any", "all", "float", "round"}
_PURE |= {"floor", "ceil", "slice", "includes", "has", "get", "concat", "join", "Number"}
_SCOPES = (ast.Lambda, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
_TRANSPARENT = ("", "ArrayExpression", "SpreadElement")


class Variable(NamedTuple):
    value: Value
    is_steady: bool  # no call can assign it
    is_edited: bool  # it is a container that changes at some time in the run


@dataclass
class Evaluation:
    values: dict[ast.AST, Any] = field(default_factory=dict)
    calls: dict[ast.AST, int] = field(default_factory=dict)  # each with its place among the calls
    skipped: dict[ast.AST, int] = field(default_factory=dict)  # with the number of calls before it
    taken: dict[ast.AST, ast.expr] = field(
        default_factory=dict
    )  # the branch of each `a if b else c`
    tests: dict[ast.AST, bool] = field(default_factory=dict)  # by `if` statement
    ran: list[ast.stmt] = field(default_factory=list)
    is_placed: bool = True  # each recorded call has been found in the text


class _Stopped(Exception):
    """Signals that a call did not return, so the rest of the line never ran."""


class _Mismatch(Exception):
    """Signals that this way through a line does not make the recorded calls."""


@lru_cache(maxsize=512)
def value_of(frozen: Value | None, has_classes: bool = False) -> Any:
    """Return a value from the trace, or UNKNOWN if the trace did not keep it exactly."""
    if isinstance(frozen, str):
        return UNDEFINED if frozen == "undefined" else Opaque(frozen.partition(NUMBERED)[0])
    if frozen is None or isinstance(frozen, tuple):
        return UNKNOWN
    if isinstance(frozen, bytes) and frozen.startswith(b"{") and frozen.endswith(MAP):
        return UNKNOWN  # `in` and `[…]` do not look at a Map's entries
    value = thaw(frozen)
    return value if _is_whole(value, has_classes) else UNKNOWN


def _is_whole(value: Any, has_classes: bool, is_inside: bool = False) -> bool:
    """Return whether the trace kept all of a value.

    Inside containers, objects and functions are lost.
    """
    if isinstance(value, str):
        return len(value) < MOST_LETTERS
    if not isinstance(value, list | tuple | set | frozenset | dict):
        return value is not ... and (not isinstance(value, bytes) or value == UNDEFINED)
    if len(value) >= MOST_ENTRIES or (has_classes and is_inside and type(value) in (tuple, dict)):
        return False
    entries = value.values() if isinstance(value, dict) else value
    return all(_is_whole(entry, has_classes, True) for entry in entries)


def is_container(value: object) -> bool:
    return isinstance(value, list | set | dict) or (
        type(value) is tuple and any(map(is_container, value))
    )


@dataclass
class Evaluator:
    source: ProgramIndex
    variables: Callable[[str], Variable | None]
    calls: Sequence[LineCall]
    has_edits: bool  # some container changed while the statements ran
    is_late: bool = False  # the variables are not those of the start, but of any later time

    def evaluate(self, statements: Sequence[ast.stmt], to_the_end: bool) -> Evaluation:
        """Return what can be known of a run of these statements.

        Without `to_the_end`, only some calls are known, and none is placed.
        """
        ways = [*islice(self._ways(statements, True), MOST_WAYS + 1)] if to_the_end else []
        fitting = [way for way in ways if way]
        if not fitting or len(ways) > MOST_WAYS:
            ways = [*islice(self._ways(statements, False), MOST_WAYS + 1)]
            fitting = [way for way in ways if way and len(ways) <= MOST_WAYS]
        return _agreed(fitting) if fitting else Evaluation(ran=[*statements[:1]], is_placed=False)

    def _ways(self, statements: Sequence[ast.stmt], places: bool) -> Iterator[Evaluation | None]:
        waiting: list[list[bool]] = [[]]
        while waiting:
            guesses = waiting.pop()
            walk = _Walk(self, [*guesses], places)
            yield walk.over(statements)
            waiting += [
                [*walk.guesses[:at], False] for at in range(len(guesses), len(walk.guesses))
            ]


def _agreed(ways: list[Evaluation]) -> Evaluation:
    first, *others = ways

    def common(name: str) -> Any:
        pairs = getattr(first, name).items()
        return {
            node: value
            for node, value in pairs
            if all(_same(getattr(way, name).get(node, UNKNOWN), value) for way in others)
        }

    ran = [statement for statement in first.ran if all(statement in way.ran for way in others)]
    parts = {name: common(name) for name in ("values", "calls", "skipped", "taken", "tests")}
    agreed = Evaluation(**parts, ran=ran)
    agreed.is_placed = first.is_placed and agreed.calls == first.calls
    return agreed


def _same(first: object, other: object) -> bool:
    return type(first) is type(other) and first == other


class _Walk:
    """Follows one way through the statements.

    `guesses` decide what is unknown, and more are added.
    """

    def __init__(self, evaluator: Evaluator, guesses: list[bool], places: bool) -> None:
        self.guesses = guesses
        self._of, self._source = evaluator, evaluator.source
        self._arithmetic = evaluator.source.language.arithmetic
        self._result = Evaluation(is_placed=places)
        self._guessed = self._made = 0
        # A call that has no place may have come at any time.
        self._after_call = evaluator.is_late or (not places and bool(evaluator.calls))
        self._assigned: dict[str, Any] = {}
        self._is_disturbed = self._after_call

    def over(self, statements: Sequence[ast.stmt]) -> Evaluation | None:
        if self._of.is_late:
            self._assigned = dict.fromkeys(_changing(statements), UNKNOWN)
        try:
            with contextlib.suppress(_Stopped):
                self._block(statements)
        except _Mismatch:
            return None
        result = self._result
        if result.is_placed and self._made < len(self._of.calls):
            return None
        if self._of.has_edits and self._is_disturbed:  # a list may have changed before it was used
            kept = (pair for pair in result.values.items() if not is_container(pair[1]))
            result.values = dict(kept)
        return result

    def _block(self, statements: Sequence[ast.stmt]) -> bool:
        """Evaluate a block, and return whether the line goes on after it."""
        return all(map(self._statement, statements))

    def _statement(self, node: ast.stmt) -> bool:
        self._result.ran.append(node)
        match node:
            case ast.If(test, body, otherwise):
                value = self._value(test)
                later = [*body, *otherwise, *self._source.following(node)]
                if not any(statement.lineno == node.lineno for statement in later):
                    return False
                holds = self._result.tests[node] = self._decides(value)
                chosen = body if holds else otherwise
                own = [statement for statement in chosen if statement.lineno == node.lineno]
                return self._block(own) and len(own) == len(chosen)
            case ast.While(test) | ast.For(_, test):
                self._value(test)
            case ast.Return(value) | ast.Raise(value):
                self._value(value)
            case ast.Assign(targets, value):
                is_javascript = not self._source.language.declares_outer_names
                for target in (
                    targets if is_javascript else ()
                ):  # which works out its left side first
                    self._target(target)
                result = self._value(value)
                for target in () if is_javascript else targets:
                    self._target(target)
                for target in targets:
                    self._store(target, result)
                return True
            case ast.AugAssign(target, _, value) | ast.AnnAssign(target, _, value):
                self._target(target)
                self._value(value)
                self._store(target, UNKNOWN)
                return True
            case ast.Expr(value) | ast.Assert(value):
                self._value(value)
                return True
        return False

    def _target(self, node: ast.expr) -> None:
        """Evaluate the indexes in an assignment's target, which are its only values."""
        if isinstance(node, ast.Subscript):
            self._target(node.value)
            self._value(node.slice)
        for part in node.elts if isinstance(node, ast.Tuple | ast.List) else ():
            self._target(part)

    def _store(self, target: ast.expr, value: Any) -> None:
        self._assigned |= dict.fromkeys(stored_in(target), UNKNOWN)
        if isinstance(target, ast.Name):
            self._assigned[target.id] = (
                UNKNOWN if is_container(value) and self._of.has_edits else value
            )
        else:
            self._after_call = True

    def _decides(self, value: Any) -> bool:
        with contextlib.suppress(Unsure):
            if value is not UNKNOWN:
                return self._arithmetic.truth(value)
        if self._guessed == len(self.guesses):
            self.guesses.append(True)
        self._guessed += 1
        return self.guesses[self._guessed - 1]

    def _value(self, node: ast.AST | None) -> Any:
        try:
            value = self._work(node) if node else UNKNOWN
        except Unsure:
            return UNKNOWN
        if node and value is not UNKNOWN:
            self._result.values[node] = value
        return value

    def _all(self, *nodes: ast.AST) -> list[Any]:
        """Return the values of some nodes, worked out in turn. Raise Unsure if any is unknown."""
        values = [*map(self._value, nodes)]
        if any(value is UNKNOWN for value in values):
            raise Unsure
        if self._after_call and self._of.has_edits and any(map(is_container, values)):
            raise Unsure
        return values

    def _skip(self, *nodes: ast.AST) -> None:
        self._result.skipped |= dict.fromkeys(nodes, self._made)

    def _work(self, node: ast.AST) -> Any:
        origin, arithmetic = origin_of(node), self._arithmetic
        match node:
            case _ if origin in ("odd", "ObjectExpression", "UpdateExpression") or isinstance(
                node, (*_SCOPES, ast.JoinedStr)
            ):
                return self._pass_over(node)
            case ast.Constant(value):
                return value if not isinstance(value, bytes | type(...)) else UNKNOWN
            case ast.Name("undefined") if origin:
                return UNDEFINED
            case ast.Name(name):
                return self._variable(name)
            case ast.Attribute(record, name) if origin and self._is_record(record):
                return arithmetic.entry(self._all(record)[0], name)
            case ast.Attribute() if name := dotted_name(node):
                is_assigned = name.partition(".")[0] in self._assigned
                return UNKNOWN if is_assigned else self._variable(name)
            case ast.BoolOp(sign, parts) if vars(node).get("sign") != "??":
                return self._either(isinstance(sign, ast.Or), parts)
            case ast.BoolOp():
                return self._pass_over(node)
            case ast.IfExp(test, yes, no) | ast.Tuple([test, yes, no]) if (
                isinstance(node, ast.IfExp) or origin == "ConditionalExpression"
            ):
                taken, left = (yes, no) if self._decides(self._value(test)) else (no, yes)
                self._result.taken[node] = taken
                self._skip(left)
                return self._value(taken)
            case ast.Compare():
                return self._comparison(node)
            case ast.UnaryOp(_, operand):
                return arithmetic.unary(node, *self._all(operand))
            case ast.BinOp(left, _, right):
                return arithmetic.binary(node, *self._all(left, right))
            case ast.Subscript(owner, key):
                return arithmetic.entry(*self._all(owner, key))
            case ast.Slice(lower, upper, stride):
                bounds = [bound and self._value(bound) for bound in (lower, upper, stride)]
                return UNKNOWN if any(bound is UNKNOWN for bound in bounds) else slice(*bounds)
            case ast.List(entries) | ast.Tuple(entries) if origin in _TRANSPARENT and vars(
                node
            ).get("end_col_offset") != vars(node).get("col_offset"):
                return (list if isinstance(node, ast.List) else tuple)(self._all(*entries))
            case ast.Call():
                return self._call(node)
            case ast.NamedExpr(target, value):
                self._value(value)
                self._store(target, UNKNOWN)
                return UNKNOWN
            case ast.Dict(keys, entries):
                parts = [part for pair in zip(keys, entries, strict=True) for part in pair if part]
            case _:
                parts = [part for part in ast.iter_child_nodes(node) if isinstance(part, ast.expr)]
        for part in parts:
            self._value(part)
        if isinstance(node, ast.Yield | ast.YieldFrom | ast.Await):
            raise _Stopped
        return UNKNOWN

    def _is_record(self, node: ast.expr) -> bool:
        """Return whether a node names a plain JavaScript object, which is traced as a dict."""
        return isinstance(node, ast.Name) and isinstance(self._variable(node.id), dict)

    def _pass_over(self, node: ast.AST) -> Any:
        """Leave a part of the line unevaluated. It may assign and call, at unknown times."""
        self._assigned |= (
            dict.fromkeys(stored_in(node), UNKNOWN) if not isinstance(node, _SCOPES) else {}
        )
        calls = [last_name(part.func) for part in ast.walk(node) if isinstance(part, ast.Call)]
        if self._result.is_placed and any(name in self._source.functions for name in calls):
            raise _Mismatch
        if any(name not in _PURE for name in calls):
            self._after_call = self._is_disturbed = True
        return UNKNOWN

    def _variable(self, name: str) -> Any:
        if name in self._assigned:
            return self._assigned[name]
        variable = self._of.variables(name)
        if not variable or (self._after_call and not variable.is_steady):
            return UNKNOWN
        value = value_of(variable.value, bool(self._source.classes))
        is_stale = self._after_call and self._of.has_edits and is_container(value)
        return UNKNOWN if is_stale else value

    def _either(self, stops_at: bool, parts: list[ast.expr]) -> Any:
        for at, part in enumerate(parts[:-1]):
            if self._decides(value := self._value(part)) == stops_at:
                self._skip(*parts[at + 1 :])
                return value
        return self._value(parts[-1])

    def _comparison(self, node: ast.Compare) -> Any:
        left, result = self._value(node.left), UNKNOWN
        for at, (sign, part) in enumerate(zip(node.ops, node.comparators, strict=True)):
            if at and not self._decides(result):
                self._skip(*node.comparators[at:])
                return False
            right, result = self._value(part), UNKNOWN
            is_stale = self._after_call and self._of.has_edits and is_container(left)
            with contextlib.suppress(Unsure):
                if left is not UNKNOWN and right is not UNKNOWN and not is_stale:
                    result = self._arithmetic.compare(node, sign, left, right)
            left = right
        return result

    def _call(self, node: ast.Call) -> Any:
        name, source = last_name(node.func), self._source
        handed = self._variable(name) if isinstance(node.func, ast.Name) else UNKNOWN
        if not isinstance(node.func, ast.Name):
            inner = node.func.value if isinstance(node.func, ast.Attribute) else node.func
            is_named = isinstance(inner, ast.Name | ast.Subscript)  # a receiver keeps its name
            (self._target if is_named else self._value)(inner)
        values = [*map(self._value, [*node.args, *(keyword.value for keyword in node.keywords)])]
        names = {name, handed.text if isinstance(handed, Opaque) else name}
        names |= {"__init__", "constructor"} if name in source.classes else set()
        recorded = self._of.calls[self._made : self._made + 1] if self._result.is_placed else ()
        if recorded and recorded[0].name in names - source.generators:
            return self._recorded(node, recorded[0], name in source.classes)
        if self._result.is_placed and name in source.functions:
            raise _Mismatch
        if name not in _PURE or name in source.functions or handed is not UNKNOWN:
            self._after_call = self._is_disturbed = True
            return UNKNOWN
        is_stale = self._after_call and self._of.has_edits and any(map(is_container, values))
        is_known = (
            not is_stale and not node.keywords and all(value is not UNKNOWN for value in values)
        )
        return (
            self._arithmetic.call(name, values)
            if is_known and isinstance(node.func, ast.Name)
            else UNKNOWN
        )

    def _recorded(self, node: ast.Call, call: LineCall, makes_object: bool) -> Any:
        self._result.calls[node] = self._made
        self._made += 1
        self._after_call = self._is_disturbed = True
        if call.value is None:
            raise _Stopped
        return UNKNOWN if makes_object else value_of(call.value, bool(self._source.classes))


def _changing(statements: Sequence[ast.stmt]) -> set[str]:
    """Return the names that may be assigned before the last call of these statements begins."""
    names = set[str]()
    for at, statement in enumerate(statements):
        is_last = at + 1 == len(statements)
        if isinstance(statement, ast.If):
            inner = [*statement.body, *statement.orelse]
            parts = [
                statement.test,
                *(nested for nested in inner if nested.lineno == statement.lineno),
            ]
        elif isinstance(statement, ast.While | ast.For):
            parts = [getattr(statement, "test", None) or vars(statement)["iter"]]
        else:
            parts = [getattr(statement, "value", None) or statement] if is_last else [statement]
        names |= {name for part in parts for name in stored_in(part)}
    return names
