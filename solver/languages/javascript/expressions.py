"""Converts JavaScript's expressions to nodes of Python's syntax tree, and keeps their positions."""

import ast
from typing import Any, TypeAlias, TypeVar

Node: TypeAlias = dict[str, Any]  # of ESTree
T = TypeVar("T", bound=ast.AST)

NAMES = {"prompt": "input", "alert": "print"}
METHODS = {"push": "append", "delete": "remove"}
ARITHMETIC: dict[str, type[ast.operator]] = {
    "+": ast.Add,
    "-": ast.Sub,
    "*": ast.Mult,
    "/": ast.Div,
    "%": ast.Mod,
    "&": ast.BitAnd,
    "|": ast.BitOr,
    "^": ast.BitXor,
    "<<": ast.LShift,
    ">>": ast.RShift,
    ">>>": ast.RShift,
}
COMPARISONS: dict[str, type[ast.cmpop]] = {
    **dict.fromkeys(("==", "==="), ast.Eq),
    **dict.fromkeys(("!=", "!=="), ast.NotEq),
    "<": ast.Lt,
    "<=": ast.LtE,
    ">": ast.Gt,
    ">=": ast.GtE,
    "in": ast.In,
}
UNARY: dict[str, type[ast.unaryop]] = {"!": ast.Not, "-": ast.USub, "~": ast.Invert}


def inside(node: Node) -> Node:
    """Return an expression without its parentheses."""
    while node["type"] in ("ParenthesizedExpression", "ChainExpression"):
        node = node["expression"]
    return node


def is_function(node: Node | None) -> bool:
    return bool(node) and "params" in inside(node or {})


class Expressions:
    def __init__(self, text: str) -> None:
        # JavaScript counts in units of UTF-16, and Python's tree in lines and bytes.
        self._places: list[tuple[int, int]] = []
        for line, letters in enumerate(text.split("\n"), 1):
            column = 0
            for letter in letters + "\n":
                self._places += [(line, column)] * (1 + (letter > "\uffff"))
                column += len(letter.encode(errors="replace"))
        self.callbacks: list[Node] = []  # blocks that were met inside expressions

    def at(self, made: T, node: Node, *, written: bool = True) -> T:
        """Give a new node the position of `node`.

        If it is not `written` in the text, it has no width.
        """
        start, end = self._places[node["start"]], self._places[node["end" if written else "start"]]
        vars(made).update(zip(("lineno", "col_offset"), start, strict=True))
        vars(made).update(zip(("end_lineno", "end_col_offset"), end, strict=True))
        return made

    def unwritten(self, name: str, node: Node) -> ast.Name:
        return self.at(ast.Name(name, ast.Load()), node, written=False)

    def of(self, node: Node) -> ast.expr:
        """Convert an expression.

        The result has its JavaScript type as `origin` and operator as `sign`.
        """
        made = self.at(self._made(node := inside(node)), node)
        is_odd = "regex" in node or "bigint" in node or node.get("optional")
        vars(made).update(origin="odd" if is_odd else node["type"], sign=node.get("operator", ""))
        return made

    def target(self, node: Node) -> ast.expr:
        made = self.of(node)
        for part in made.elts if isinstance(made, ast.Tuple) else [made]:
            if hasattr(part, "ctx"):
                part.ctx = ast.Store()
        return made

    def arguments(self, function: Node, is_method: bool = False) -> ast.arguments:
        names = [self.at(ast.arg("self"), function, written=False)] if is_method else []
        defaults = []
        for parameter in function["params"]:
            name = parameter.get("left") or parameter.get("argument") or parameter
            names.append(self.at(ast.arg(name.get("name", "_")), name))
            defaults += [self.of(parameter["right"])] if "right" in parameter else []
        return ast.arguments([], names, None, [], [], None, defaults)

    def _all(self, nodes: list[Node | None]) -> list[ast.expr]:
        return [self.of(node) for node in nodes if node]

    def _made(self, node: Node) -> ast.expr:
        of, sign = self.of, node.get("operator", "")
        match node:
            case {"type": "Identifier", "name": str(name)}:
                return ast.Name(NAMES.get(name, name), ast.Load())
            case {"type": "ThisExpression"}:
                return ast.Name("self", ast.Load())
            case {"type": "Literal"}:
                return ast.Constant(node["raw"] if "regex" in node else node.get("value", 0))
            case {"type": "TemplateLiteral", "expressions": parts}:
                values = [self.at(ast.FormattedValue(of(part), -1), part) for part in parts]
                return ast.JoinedStr([*values])
            case {"type": "ArrayExpression", "elements": entries}:
                return ast.List(self._all(entries), ast.Load())
            case {"type": "ObjectExpression", "properties": []}:
                return ast.Dict([], [])
            case {"type": "MemberExpression", "object": owner, "property": part}:
                return self._member(node, owner, part)
            case {"callee": function, "arguments": given}:
                return ast.Call(of(function), self._all(given), [])
            case {"type": "BinaryExpression", "left": left, "right": right}:
                if sign in COMPARISONS:
                    return ast.Compare(of(left), [COMPARISONS[sign]()], [of(right)])
                return ast.BinOp(of(left), ARITHMETIC.get(sign, ast.Pow)(), of(right))
            case {"type": "LogicalExpression", "left": left, "right": right}:
                return ast.BoolOp(ast.And() if sign == "&&" else ast.Or(), [of(left), of(right)])
            case {"type": "UnaryExpression", "argument": operand}:
                return ast.UnaryOp(UNARY.get(sign, ast.UAdd)(), of(operand))
            case {"type": "AssignmentExpression", "left": left, "right": right}:
                return ast.NamedExpr(self.target(left), of(right))  # type: ignore[arg-type]
            case {"type": "SpreadElement", "argument": value}:
                return ast.Starred(of(value), ast.Load())
            case {"type": "YieldExpression", "argument": value}:
                return ast.Yield(value and of(value))
            case {"params": _, "expression": True, "body": body}:
                return ast.Lambda(self.arguments(node), of(body))
            case {"params": _} | {"type": "ClassExpression"}:
                self.callbacks.append(node)
                return ast.Tuple([], ast.Load())
            case {"type": "Property", "value": value}:
                if is_function(value):
                    self.callbacks.append(node)
                return ast.Tuple([] if is_function(value) else [of(value)], ast.Load())
        parts = [
            child
            for value in node.values()
            for child in (value if isinstance(value, list) else [value])
        ]
        return ast.Tuple(
            [of(part) for part in parts if isinstance(part, dict) and "type" in part], ast.Load()
        )

    def _member(self, node: Node, owner: Node, part: Node) -> ast.expr:
        if node["computed"]:
            return ast.Subscript(self.of(owner), self.of(part), ast.Load())
        if owner.get("name") == "console":
            return ast.Name("print", ast.Load())
        name: str = part["name"]
        if name == "length":
            return ast.Call(self.unwritten("len", node), [self.of(owner)], [])
        return ast.Attribute(self.of(owner), METHODS.get(name, name), ast.Load())
