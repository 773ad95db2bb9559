"""Writes a part of a solution in the names of a student's program."""

import ast
from collections.abc import Iterator
from functools import cache
from itertools import islice, product

from ...languages.edit import Located, Text
from ...languages.spelling import RECEIVERS
from ...languages.syntax import calls_in, last_name

MOST_WAYS, MOST_CHOICES = 6, 4

Choice = tuple[float, str]  # a text, after what it costs


def parameters_of(function: ast.FunctionDef) -> list[str]:
    return [one.arg for one in function.args.args if one.arg not in RECEIVERS]


def own_nodes(text: Text, function: ast.FunctionDef) -> list[ast.AST]:
    """Return the nodes of a function's body that are written, and belong to no inner function."""
    body = function.body[bool(ast.get_docstring(function)) :]
    nodes = (one for statement in body for one in ast.walk(statement))
    written = (one for one in nodes if isinstance(one, ast.expr | ast.stmt) and text.of(one))
    return [one for one in written if text.function_of(one) is function]


def strength(node: ast.AST) -> int:
    """Return how tightly an expression binds. One that is weaker than its place needs brackets."""
    match node:
        case ast.BinOp(_, ast.Mult() | ast.Div() | ast.FloorDiv() | ast.Mod()):
            return 6
        case ast.BinOp(_, ast.Add() | ast.Sub()):
            return 5
        case ast.Compare() | ast.BinOp():
            return 4
        case ast.UnaryOp(sign):
            return 3 if isinstance(sign, ast.Not) and "origin" not in vars(node) else 7
        case ast.BoolOp(sign):
            return 2 if isinstance(sign, ast.And) else 1
        case ast.IfExp() | ast.Lambda() | ast.NamedExpr():
            return 0
    return 0 if vars(node).get("origin") == "ConditionalExpression" else 9


def placed(written: str, binds: int, text: Text, place: ast.AST) -> str:
    """Return an expression as it must be written in the place of another."""
    parent = text.parents[place]
    is_head = place in (getattr(parent, "func", None), getattr(parent, "value", None))
    if isinstance(parent, ast.Call | ast.Subscript | ast.Attribute) and is_head:
        needed = 9
    elif isinstance(parent, ast.BinOp | ast.Compare | ast.BoolOp | ast.UnaryOp):
        is_first = getattr(parent, "left", None) is place and not isinstance(parent, ast.Compare)
        needed = strength(parent) + (not is_first and not isinstance(parent, ast.BoolOp))
    else:
        needed = 0
    return f"({written})" if binds < needed <= strength(place) else written


class Translator:
    """Rewrites the parts of one of the solution's functions for one of the student's."""

    def __init__(
        self, solution: Text, model: ast.FunctionDef, text: Text, own: ast.FunctionDef
    ) -> None:
        self.solution, self.model, self.text, self.own = solution, model, text, own
        self._theirs = set(solution.variables(model.body[0]))
        self._known = text.variables(own.body[0])
        self._helpers = {one.name: one for one in solution.functions}
        self._written: dict[object, list[Choice]] = {}
        self._choices = cache(self._choices_for)

    def ways(self, node: Located, holes: dict[ast.AST, str] | None = None) -> list[Choice]:
        """Return the likeliest ways to write a node. `holes` are texts for some of its parts."""
        if (key := (node, *(holes or {}).items())) not in self._written:
            self._written[key] = self._find_ways(node, holes or {})
        return self._written[key]

    def _find_ways(self, node: Located, holes: dict[ast.AST, str]) -> list[Choice]:
        parts = [*self._parts(node, holes)]
        keys = [*dict.fromkeys(key for _, key in parts if key)]
        every = islice(product(*(self._choices(key) for key in keys)), 48)
        found = []
        for chosen in sorted(every, key=lambda all: sum(cost for cost, _ in all))[:MOST_WAYS]:
            texts = {key: one for key, (_, one) in zip(keys, chosen, strict=True)}
            if len(set(texts.values())) == len(texts):
                written = "".join(texts[key] if key else plain for plain, key in parts)
                found.append((sum(cost for cost, _ in chosen), written))
        return found

    def _parts(self, node: Located, holes: dict[ast.AST, str]) -> Iterator[tuple[str, object]]:
        """Yield plain texts, and the keys of what can be written in several ways."""
        solution = self.solution
        if node in holes:
            yield holes[node], None
        elif isinstance(node, ast.Name) and (node.id in self._theirs or node.id in self._helpers):
            yield "", node.id
        elif self._is_foreign_call(node) and not any(one in holes for one in ast.walk(node)):
            yield "", node
        else:
            (start, end), source = solution.span(node), solution.source
            inner = (one for one in _children(node) if solution.of(one))
            for child in (
                sorted(inner, key=solution.span) if not isinstance(node, ast.JoinedStr) else ()
            ):
                first, last = solution.span(child)
                if start <= first and last <= end:
                    yield source[start:first], None
                    yield from self._parts(child, holes)
                    start = last
            yield source[start:end], None

    def _is_foreign_call(self, node: ast.AST) -> bool:
        """Return whether it calls a function of the solution that the student has no match for."""
        name = last_name(node.func) if isinstance(node, ast.Call) else ""
        return name in self._helpers and not self._function_for(name)

    def _function_for(self, name: str) -> list[Choice]:
        count = len(parameters_of(self._helpers[name]))
        fitting = [one for one in self.text.functions if len(parameters_of(one)) == count]
        if name == self.model.name and self.own in fitting:
            return [(0, self.own.name)]
        return [(0, one.name) for one in fitting if one.name == name and name != self.model.name]

    def _choices_for(self, key: object) -> list[Choice]:
        if isinstance(key, ast.Call):
            return self._in_place_of_call(key)
        name = str(key)
        if name in self._helpers:
            return self._function_for(name)
        found = dict[str, float]()
        for cost, one in sorted(self._variables_for(name)):
            found.setdefault(one, cost)
        least = min(found.values(), default=0)
        close = [(cost, one) for one, cost in found.items() if least or cost < 1]
        return close[:MOST_CHOICES] or [(1, name)]

    def _variables_for(self, name: str) -> Iterator[Choice]:
        solution, text = self.solution, self.text
        theirs = [
            self.model,
            *(one for one in solution.around(self.model) if isinstance(one, ast.FunctionDef)),
        ]
        ours = [
            self.own,
            *(one for one in text.around(self.own) if isinstance(one, ast.FunctionDef)),
        ]
        is_parameter = False
        for model, own in [(self.model, self.own), *product(theirs, ours)]:
            given, taken = parameters_of(model), parameters_of(own)
            if name in given and (len(given) == len(taken) or model.name == own.name):
                is_parameter = True
                if given.index(name) < len(taken):
                    yield (
                        0 if (model, own) == (self.model, self.own) else 0.2,
                        taken[given.index(name)],
                    )
            elif name in given and own is self.own:
                yield from ((0.1 if one == name else 0.5, one) for one in taken)
        if is_parameter:
            return
        role = _role_of(solution, self.model, name)
        for one in self._known:
            other = _role_of(text, self.own, one)
            if one == name or (other and other == role):
                yield 0.1 if one == name and other == role else 0.3, one
            elif other and role and other[0] == role[0]:
                yield 0.9, one
        if role == ("loop", "entry"):
            entries = (one for one in own_nodes(text, self.own) if isinstance(one, ast.Subscript))
            yield from ((0.6, text.of(one)) for one in entries if isinstance(one.slice, ast.Name))
        values = [
            one.value
            for one in own_nodes(solution, self.model)
            if isinstance(one, ast.Assign | ast.AugAssign) and name in _stored(one)
        ]
        is_plain = len(values) == 1 and not isinstance(
            values[0], ast.Constant | ast.List | ast.Dict
        )
        if (
            is_plain
            and isinstance(solution.parents[values[0]], ast.Assign)
            and name not in _read(values[0])
        ):
            self._theirs = self._theirs - {name}  # so that two names cannot lead to each other
            ways = self.ways(values[0])[:1]
            self._theirs = self._theirs | {name}
            yield from (
                (0.4 + cost, one if strength(values[0]) == 9 else f"({one})") for cost, one in ways
            )

    def _in_place_of_call(self, call: ast.Call) -> list[Choice]:
        """Return what can replace a call: a student's recursive call, or a helper's body."""
        name, text = last_name(call.func), self.text
        if name in self.solution.recursive:
            calls = (one for called, one in calls_in(self.own) if called in text.recursive)
            return [(0.3, one) for one in dict.fromkeys(map(text.of, calls))][:MOST_CHOICES]
        helper = self._helpers[name]
        match helper.body[bool(ast.get_docstring(helper)) :]:
            case [ast.Return(ast.expr() as value)] if len(call.args) == len(parameters_of(helper)):
                arguments = [self.ways(one)[:1] for one in call.args]
                given = dict(
                    zip(
                        parameters_of(helper), (one[0][1] for one in arguments if one), strict=False
                    )
                )
                names = (one for one in ast.walk(value) if isinstance(one, ast.Name))
                ways = self.ways(value, {one: given[one.id] for one in names if one.id in given})
                return [
                    (cost, placed(one, strength(value), self.solution, call))
                    for cost, one in ways[:1]
                ]
        return []


def _children(node: ast.AST) -> Iterator[Located]:
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.expr | ast.stmt):
            yield child
        else:
            yield from _children(child)


def _stored(statement: ast.stmt) -> set[str]:
    names = (one for one in ast.walk(statement) if isinstance(one, ast.Name))
    return {one.id for one in names if isinstance(one.ctx, ast.Store)}


def _read(node: ast.AST) -> set[str]:
    return {one.id for one in ast.walk(node) if isinstance(one, ast.Name)}


def _role_of(text: Text, function: ast.FunctionDef, name: str) -> tuple[str, str] | None:
    """Return what a variable is: a loop's index or entry, or else the kind of its first value."""
    outer = (one for one in text.around(function) if isinstance(one, ast.FunctionDef))
    for node in (one for scope in [function, *outer] for one in own_nodes(text, scope)):
        match node:
            case ast.For(target, through) if name in _read(target):
                counts = "range" in _read(through) or isinstance(through, ast.Tuple)
                return "loop", "index" if counts else "entry"
            case ast.Assign([ast.Name(id=own)], value) if own == name:
                return "local", "call" if text.recurses(value) else type(value).__name__
    return None
