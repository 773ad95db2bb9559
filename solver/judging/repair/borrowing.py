"""Proposes edits that borrow from the solution: an expression, a call around one, or a line."""

import ast
from collections.abc import Iterator
from itertools import permutations

from ...languages.edit import Edit, Located, Text
from ...languages.syntax import last_name
from .expressions import may_change, role_of
from .ownership import distance
from .templates import Translator, own_nodes, parameters_of, placed, strength

_SIMPLE = ast.Return | ast.Assign | ast.AugAssign | ast.Expr
_OPERATIONS = ast.BinOp | ast.Call | ast.Compare | ast.BoolOp
MOST_COST = 9  # an edit that costs more would never have its turn
MOST_LINES = 3  # of a statement that is borrowed whole


def borrowed_edits(text: Text, functions: list[ast.FunctionDef], solution: Text) -> Iterator[Edit]:
    for own in functions:
        for extra, model in _models_for(text, own, solution):
            borrower = _Borrower(Translator(solution, model, text, own))
            yield from (edit._replace(cost=edit.cost + extra) for edit in borrower.edits())


def _models_for(
    text: Text, own: ast.FunctionDef, solution: Text
) -> Iterator[tuple[float, ast.FunctionDef]]:
    """Yield the solution's functions that may do the same job, each with a cost for the doubt."""
    names = {function.name for function in solution.functions}
    for model in solution.functions:
        both_recurse = own.name in text.recursive and model.name in solution.recursive
        is_helper = own.name not in names
        if model.name == own.name:
            yield 0, model
        elif both_recurse or (is_helper and len(solution.functions) == 1):
            yield 0.3, model
        elif is_helper and model.name not in {function.name for function in text.functions}:
            yield 1 + (len(parameters_of(own)) != len(parameters_of(model))), model


def _job_of(text: Text, node: ast.AST) -> tuple[type, str]:
    """Return what an expression is used as, such as a test, an argument or a returned value."""
    parent = text.parents[node]
    if isinstance(parent, ast.If | ast.While | ast.BoolOp) or node is getattr(parent, "test", None):
        return ast.If, ""
    if isinstance(parent, ast.Call):
        return ast.Call, "function" if node is parent.func else "argument"
    if isinstance(parent, ast.Return | ast.Assign):
        return ast.Return, ""
    return type(parent), ""


def _operands(node: ast.AST) -> list[ast.expr]:
    match node:
        case ast.BinOp(left, _, right) | ast.Compare(left, _, [right]):
            return [left, right]
        case ast.Call(ast.Attribute(owner), arguments):
            return [owner, *arguments]
        case ast.BoolOp(_, parts) | ast.Call(_, parts) | ast.List(parts) | ast.Tuple(parts):
            return [*parts]
        case (
            ast.UnaryOp(_, inner) | ast.Subscript(inner) | ast.Attribute(inner) | ast.Starred(inner)
        ):
            return [inner]
    return []


class _Borrower:
    def __init__(self, translator: Translator) -> None:
        self._ways, self._text, self._solution = (
            translator.ways,
            translator.text,
            translator.solution,
        )
        self._own = translator.own
        self._ours = own_nodes(self._text, translator.own)
        self._theirs = own_nodes(self._solution, translator.model)
        self._values = [
            (node, self._ways(node))
            for node in self._theirs
            if isinstance(node, ast.expr) and _is_value(self._solution, node)
        ]

    def edits(self) -> Iterator[Edit]:
        text = self._text
        for node in self._ours:
            if isinstance(node, ast.stmt):
                yield from self._statements(node)
            elif (
                isinstance(node, ast.expr)
                and _is_value(text, node)
                and may_change(text, node, prints=True)
            ):
                kind, old = role_of(text, node), text.of(node)
                for cost, binds, new in self._expressions(node):
                    if new != old and cost + (size := distance(old, new)) * 0.45 < MOST_COST:
                        yield text.replace(
                            kind, 1 + cost + size * 0.45, node, placed(new, binds, text, node)
                        )

    def _expressions(self, node: ast.expr) -> Iterator[tuple[float, int, str]]:
        """Yield code that could replace an expression, with its cost and its precedence."""
        text, solution, job = self._text, self._solution, _job_of(self._text, node)
        is_test, ours = job[0] is ast.If, _operands(node)
        for model, ways in self._values:
            theirs, other = _operands(model), _job_of(solution, model)
            if (other[0] is ast.If) != is_test and not isinstance(node, ast.Compare | ast.Constant):
                continue
            doubt, binds = (1.5 if other != job else 0), strength(model)
            yield from ((doubt + cost, binds, code) for cost, code in ways)
            if is_test and other == job:  # a clause is missing
                words = ("||", "&&") if "origin" in vars(node) else ("or", "and")
                own = text.of(node) if strength(node) > 1 else f"({text.of(node)})"
                for cost, code in ways[:1]:
                    yield from ((1 + cost, 1, f"{code} {word} {own}") for word in words)
            if not isinstance(model, _OPERATIONS | ast.List | ast.Subscript | ast.UnaryOp):
                continue
            # The student's value goes into the solution's expression, or their operands do.
            fillings = [{hole: node} for hole in theirs if _are_alike(solution, hole, text, node)]
            if isinstance(node, _OPERATIONS) and len(ours) == len(theirs) == 2:
                fillings += [dict(zip(theirs, order, strict=True)) for order in permutations(ours)]
            match node:
                case ast.Call(function, [argument]) if len(theirs) == 2:
                    fillings.append(dict(zip(theirs, (function, argument), strict=True)))
            for filling in fillings:
                holes: dict[ast.AST, str] = {
                    hole: placed(text.of(node), strength(node), solution, hole)
                    for hole, node in filling.items()
                }
                yield from (
                    (doubt / 2 + cost + 0.3, binds, code)
                    for cost, code in self._ways(model, holes)[:2]
                )
        if isinstance(node, ast.Call) and not node.keywords:
            yield from self._arguments(node)
        if isinstance(node, ast.Name) and (
            named := next(
                (function for function in text.functions if function.name == node.id), None
            )
        ):
            for given in permutations(text.variables(node)[:5], min(3, len(parameters_of(named)))):
                yield 0, 9, f"{node.id}({', '.join(given)})"

    def _arguments(self, call: ast.Call) -> Iterator[tuple[float, int, str]]:
        """Yield the call with one more argument, from a call in the solution that has more."""
        name, given = self._text.of(call.func), [*map(self._text.of, call.args)]
        for model, _ in self._values:
            if isinstance(model, ast.Call) and len(model.args) == len(given) + 1:
                for at, argument in enumerate(model.args):
                    for cost, code in self._ways(argument)[:2]:
                        yield cost, 9, f"{name}({', '.join([*given[:at], code, *given[at:]])})"

    def _statements(self, node: ast.stmt) -> Iterator[Edit]:
        text, solution = self._text, self._solution
        block, indent, end = text.block_of(node), text.indent(node), node.end_lineno or 0
        if not text.lines[node.lineno - 1].lstrip().startswith(text.of(node).partition("\n")[0]):
            places = []  # it shares its line, so nothing can go before it
        else:
            places = [
                node.lineno - 1,
                *([end] if node is block[-1] and not isinstance(node, ast.Return) else []),
            ]
        for model in self._theirs:
            if not isinstance(model, _SIMPLE | ast.If) or not self._is_short(model):
                continue
            doubt = float(_nesting(solution, model) != _nesting(text, node))
            is_guard = isinstance(model, ast.If)
            kind = (
                "base"
                if is_guard and not solution.recurses(model) and self._own.name in text.recursive
                else "missing"
            )
            for cost, written in self._ways(model)[:3]:
                lines = self._lines(model, written)
                size = distance("", written)
                for at in places if not isinstance(model, ast.Return) else places[1:]:
                    late = 0.2 * block.index(node) if is_guard else 0
                    yield text.insert(
                        kind, 1.5 + doubt + cost + late + size * 0.25, at, indent, *lines
                    )
                if (
                    isinstance(node, _SIMPLE | ast.Pass | ast.Break | ast.Continue)
                    and len(lines) == 1
                ):
                    other = type(node) is not type(model)
                    price = 1.5 + doubt + cost + other + distance(text.of(node), written) * 0.4
                    is_base = (
                        isinstance(text.parents[node], ast.If)
                        and self._own.name in text.recursive
                        and not solution.recurses(model)
                        and not text.recurses(node)
                        and isinstance(node, ast.Return)
                    )
                    yield text.replace("base" if is_base else "value", price, node, written)
                    earlier = block[block.index(node) - 1]
                    if (
                        isinstance(earlier, ast.Expr)
                        and earlier is not node
                        and text.recurses(earlier)
                    ):
                        span = (text.span(earlier)[0], text.span(node)[1], written)
                        price = 1 + cost + distance(text.source[span[0] : span[1]], written) * 0.4
                        yield Edit("dropped", price, earlier.lineno, (span,))
                elif isinstance(node, ast.If) and is_guard and not node.orelse:
                    price = 1.5 + doubt + cost + distance(text.of(node), written) * 0.45
                    yield text.replace(
                        kind.replace("missing", "test"), price, node, f"\n{indent}".join(lines)
                    )

    def _is_short(self, model: Located) -> bool:
        is_plain = not getattr(model, "orelse", None)
        return is_plain and (model.end_lineno or 0) - model.lineno < MOST_LINES

    def _lines(self, model: ast.stmt, written: str) -> list[str]:
        """Return a statement's lines with the student's own width of indentation."""
        first, *others = written.split("\n")
        inner = (other.removeprefix(self._solution.indent(model)) for other in others)
        return [
            first,
            *((self._text.step if line[:1].isspace() else "") + line.lstrip() for line in inner),
        ]


def _is_value(text: Text, node: ast.AST) -> bool:
    if not isinstance(node, ast.expr) or isinstance(getattr(node, "ctx", None), ast.Store):
        return False
    parent = text.parents[node]
    is_method = isinstance(node, ast.Attribute) and getattr(parent, "func", None) is node
    return not is_method and not isinstance(parent, ast.Expr | ast.JoinedStr | ast.FormattedValue)


def _are_alike(solution: Text, hole: ast.expr, text: Text, node: ast.expr) -> bool:
    """Return whether a student's value may play the part of one of the solution's."""
    if solution.recurses(hole) or text.recurses(node):
        return solution.recurses(hole) and text.recurses(node)
    return type(hole) is type(node) and (
        not isinstance(hole, ast.Call) or last_name(hole.func) == last_name(vars(node)["func"])
    )


def _nesting(text: Text, node: ast.AST) -> int:
    """Return how many loops of its function stand around a statement."""
    around = text.around(node)
    inside = around[: around.index(text.function_of(node) or text.tree)]
    return sum(isinstance(node, ast.For | ast.While) for node in inside)
