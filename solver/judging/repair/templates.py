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
    return [argument.arg for argument in function.args.args if argument.arg not in RECEIVERS]


def own_nodes(text: Text, function: ast.FunctionDef) -> list[ast.AST]:
    """Return the nodes of a function's body that are written, and belong to no inner function."""
    body = function.body[bool(ast.get_docstring(function)) :]
    nodes = (node for statement in body for node in ast.walk(statement))
    written = (node for node in nodes if isinstance(node, ast.expr | ast.stmt) and text.of(node))
    return [node for node in written if text.function_of(node) is function]


def strength(node: ast.AST) -> int:
    """Return an expression's precedence. It needs brackets in a place of higher precedence."""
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
    """Return an expression with the brackets that it needs in the place of another expression."""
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
        self._helpers = {function.name: function for function in solution.functions}
        self._written: dict[object, list[Choice]] = {}
        self._choices = cache(self._choices_for)

    def ways(self, node: Located, holes: dict[ast.AST, str] | None = None) -> list[Choice]:
        """Return the likeliest ways to write a node of the solution in the student's names."""
        if (key := (node, *(holes or {}).items())) not in self._written:
            self._written[key] = self._find_ways(node, holes or {})
        return self._written[key]

    def _find_ways(self, node: Located, holes: dict[ast.AST, str]) -> list[Choice]:
        parts = [*self._parts(node, holes)]
        keys = [*dict.fromkeys(key for _, key in parts if key)]
        every = islice(product(*(self._choices(key) for key in keys)), 48)
        found = []
        for chosen in sorted(every, key=lambda all: sum(cost for cost, _ in all))[:MOST_WAYS]:
            texts = {key: code for key, (_, code) in zip(keys, chosen, strict=True)}
            if len(set(texts.values())) == len(texts):
                written = "".join(texts[key] if key else plain for plain, key in parts)
                found.append((sum(cost for cost, _ in chosen), written))
        return found

    def _parts(self, node: Located, holes: dict[ast.AST, str]) -> Iterator[tuple[str, object]]:
        """Yield a node's text in pieces: fixed texts, and keys of parts with several spellings."""
        solution = self.solution
        if node in holes:
            yield holes[node], None
        elif isinstance(node, ast.Name) and (node.id in self._theirs or node.id in self._helpers):
            yield "", node.id
        elif self._is_foreign_call(node) and not any(part in holes for part in ast.walk(node)):
            yield "", node
        else:
            (start, end), source = solution.span(node), solution.source
            inner = (child for child in _children(node) if solution.of(child))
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
        """Return whether a node calls a function of the solution that the student's code lacks."""
        name = last_name(node.func) if isinstance(node, ast.Call) else ""
        return name in self._helpers and not self._function_for(name)

    def _function_for(self, name: str) -> list[Choice]:
        count = len(parameters_of(self._helpers[name]))
        fitting = [
            function for function in self.text.functions if len(parameters_of(function)) == count
        ]
        if name == self.model.name and self.own in fitting:
            return [(0, self.own.name)]
        return [
            (0, definition.name)
            for definition in fitting
            if definition.name == name and name != self.model.name
        ]

    def _choices_for(self, key: object) -> list[Choice]:
        if isinstance(key, ast.Call):
            return self._in_place_of_call(key)
        name = str(key)
        if name in self._helpers:
            return self._function_for(name)
        found = dict[str, float]()
        for cost, variable in sorted(self._variables_for(name)):
            found.setdefault(variable, cost)
        least = min(found.values(), default=0)
        close = [(cost, variable) for variable, cost in found.items() if least or cost < 1]
        return close[:MOST_CHOICES] or [(1, name)]

    def _variables_for(self, name: str) -> Iterator[Choice]:
        solution, text = self.solution, self.text
        theirs = [
            self.model,
            *(outer for outer in solution.around(self.model) if isinstance(outer, ast.FunctionDef)),
        ]
        ours = [
            self.own,
            *(outer for outer in text.around(self.own) if isinstance(outer, ast.FunctionDef)),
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
                yield from ((0.1 if variable == name else 0.5, variable) for variable in taken)
        if is_parameter:
            return
        role = _role_of(solution, self.model, name)
        for variable in self._known:
            other = _role_of(text, self.own, variable)
            if variable == name or (other and other == role):
                yield 0.1 if variable == name and other == role else 0.3, variable
            elif other and role and other[0] == role[0]:
                yield 0.9, variable
        if role == ("loop", "entry"):
            entries = (
                node for node in own_nodes(text, self.own) if isinstance(node, ast.Subscript)
            )
            yield from (
                (0.6, text.of(entry)) for entry in entries if isinstance(entry.slice, ast.Name)
            )
        values = [
            node.value
            for node in own_nodes(solution, self.model)
            if isinstance(node, ast.Assign | ast.AugAssign) and name in _stored(node)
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
                (0.4 + cost, code if strength(values[0]) == 9 else f"({code})")
                for cost, code in ways
            )

    def _in_place_of_call(self, call: ast.Call) -> list[Choice]:
        """Return what can replace a call: a student's recursive call, or a helper's body."""
        name, text = last_name(call.func), self.text
        if name in self.solution.recursive:
            calls = (call for called, call in calls_in(self.own) if called in text.recursive)
            return [(0.3, code) for code in dict.fromkeys(map(text.of, calls))][:MOST_CHOICES]
        helper = self._helpers[name]
        match helper.body[bool(ast.get_docstring(helper)) :]:
            case [ast.Return(ast.expr() as value)] if len(call.args) == len(parameters_of(helper)):
                arguments = [self.ways(argument)[:1] for argument in call.args]
                given = dict(
                    zip(
                        parameters_of(helper),
                        (argument[0][1] for argument in arguments if argument),
                        strict=False,
                    )
                )
                names = (node for node in ast.walk(value) if isinstance(node, ast.Name))
                ways = self.ways(
                    value, {name: given[name.id] for name in names if name.id in given}
                )
                return [
                    (cost, placed(code, strength(value), self.solution, call))
                    for cost, code in ways[:1]
                ]
        return []


def _children(node: ast.AST) -> Iterator[Located]:
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.expr | ast.stmt):
            yield child
        else:
            yield from _children(child)


def _stored(statement: ast.stmt) -> set[str]:
    names = (node for node in ast.walk(statement) if isinstance(node, ast.Name))
    return {name.id for name in names if isinstance(name.ctx, ast.Store)}


def _read(node: ast.AST) -> set[str]:
    return {part.id for part in ast.walk(node) if isinstance(part, ast.Name)}


def _role_of(text: Text, function: ast.FunctionDef, name: str) -> tuple[str, str] | None:
    """Return what a variable is: a loop's index or entry, or else the type of its first value."""
    outer = (outer for outer in text.around(function) if isinstance(outer, ast.FunctionDef))
    for node in (node for scope in [function, *outer] for node in own_nodes(text, scope)):
        match node:
            case ast.For(target, through) if name in _read(target):
                counts = "range" in _read(through) or isinstance(through, ast.Tuple)
                return "loop", "index" if counts else "entry"
            case ast.Assign([ast.Name(id=own)], value) if own == name:
                return "local", "call" if text.recurses(value) else type(value).__name__
    return None
