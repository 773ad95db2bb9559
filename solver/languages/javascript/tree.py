"""A JavaScript program as a Python syntax tree, so that all that reads programs reads both.

The tree is never run. It keeps what those readers look for: functions, calls, tests, loops and
assignments, each at its place in the JavaScript text.
"""

import ast

from .expressions import ARITHMETIC, Expressions, Node, inside, is_function


def translate(text: str, program: Node) -> ast.Module:
    """Convert a program.

    Each top-level node gets a `top`, which spans its whole source statement.
    """
    statements, body = _Statements(text), []
    for written in program["body"]:
        top = statements.at(ast.Pass(), written)
        for made in statements.block(written) or [top]:
            vars(made)["top"] = top
            body.append(made)
    return ast.Module(body, [])


class _Statements(Expressions):
    def block(self, node: Node | None) -> list[ast.stmt]:
        if not node:
            return []
        is_block = isinstance(node.get("body"), list)
        return [
            made
            for statement in (node["body"] if is_block else [node])
            for made in self._statement(statement)
        ]

    def _body(self, node: Node) -> list[ast.stmt]:
        return self.block(node) or [self.at(ast.Pass(), node, written=False)]

    def _statement(self, node: Node) -> list[ast.stmt]:
        """Convert a statement. Its callbacks become blocks that stand before it."""
        outer, self.callbacks = self.callbacks, []
        made = self._made_of(node)
        own, self.callbacks = self.callbacks, outer
        return [*map(self._callback, own), *made]

    def _callback(self, node: Node) -> ast.stmt:
        named = node.get("key") or node.get("id")
        if named or "params" not in node:
            return self._definition((named or {}).get("name", ""), node.get("value", node), node)
        return self.at(ast.With([], self._body(node["body"])), node)

    def _made_of(self, node: Node) -> list[ast.stmt]:
        made: ast.stmt
        match node:
            case {"type": "BlockStatement"}:
                return self.block(node)
            case {"declaration": inner} | {"type": "LabeledStatement", "body": inner}:
                return self.block(inner)
            case {"type": "FunctionDeclaration" | "ClassDeclaration", "id": name}:
                return [self._definition((name or {}).get("name", ""), node, node)]
            case {"type": "VariableDeclaration", "declarations": parts}:
                alone = node if len(parts) == 1 else None
                return [
                    self._assignment(part["id"], part["init"], alone or part)
                    for part in parts
                    if part["init"]
                ]
            case {"type": "ExpressionStatement", "expression": value}:
                return [] if _is_export(value) else [self._expression(inside(value), node)]
            case {"type": "ReturnStatement", "argument": value}:
                made = ast.Return(value and self.of(value))
            case {"type": "ThrowStatement", "argument": value}:
                made = ast.Raise(self.of(value))
            case {"type": "BreakStatement" | "ContinueStatement" as kind}:
                made = ast.Break() if kind == "BreakStatement" else ast.Continue()
            case {"type": "IfStatement", "test": test, "consequent": then, "alternate": otherwise}:
                made = ast.If(self.of(test), self._body(then), self.block(otherwise))
            case {"type": "ForStatement"}:
                made = self._counting_loop(node)
            case {"type": "ForOfStatement" | "ForInStatement", "left": left, "right": right}:
                target = left["declarations"][0]["id"] if "declarations" in left else left
                made = ast.For(self.target(target), self.of(right), self._body(node["body"]), [])
            case {"test": test, "body": body}:
                made = ast.While(self.of(test), self._body(body), [])
            case {"type": "TryStatement", "block": block, "handler": handler, "finalizer": last}:
                return [
                    *self.block(block),
                    *self.block(handler and handler["body"]),
                    *self.block(last),
                ]
            case {"type": "SwitchStatement", "discriminant": value, "cases": cases}:
                body = node | {
                    "body": [statement for case in cases for statement in case["consequent"]]
                }
                made = ast.If(self.of(value), self._body(body), [])
            case _:
                return []
        return [self.at(made, node)]

    def _expression(self, value: Node, statement: Node) -> ast.stmt:
        made: ast.stmt
        match value:
            case {"type": "AssignmentExpression", "operator": "=", "left": left, "right": right}:
                return self._assignment(left, right, statement)
            case {"type": "AssignmentExpression" | "UpdateExpression", "operator": sign}:
                literal = self.at(ast.Constant(1), value, written=False)
                by = self.of(value["right"]) if "right" in value else literal
                target = self.target(value.get("left") or value["argument"])
                made = ast.AugAssign(target, ARITHMETIC.get(sign[:-1], ast.Pow)(), by)  # type: ignore[arg-type]
            case {
                "callee": {"object": items, "property": {"name": "forEach"}},
                "arguments": [{"params": [item, *_], "body": {"type": "BlockStatement"} as body}],
            }:
                made = ast.For(self.target(item), self.of(items), self._body(body), [])
            case _:
                made = ast.Expr(self.of(value))
        return self.at(made, statement)

    def _assignment(self, left: Node, right: Node, statement: Node) -> ast.stmt:
        if is_function(right) or right["type"] == "ClassExpression":
            return self._definition(
                left.get("property", left).get("name", ""), inside(right), statement
            )
        targets = [self.target(left)]
        while right["type"] == "AssignmentExpression" and right["operator"] == "=":
            targets.append(self.target(right["left"]))
            right = right["right"]
        return self.at(ast.Assign(targets, self.of(right)), statement)

    def _counting_loop(self, node: Node) -> ast.stmt:
        """Convert a `for (;;)` loop to a Python `for`, whose iterable holds the three parts."""
        start = node["init"] or {}
        first = start.get("declarations", [start])[0]
        target, value = (
            first.get("id") or first.get("left"),
            first.get("init") or first.get("right"),
        )
        parts = [self.of(part) for part in (value, node["test"], node["update"]) if part]
        match parts:
            case [ast.Constant(0), ast.Compare(_, [ast.Lt()], [ast.Constant() as end]), _]:
                counted = ast.Call(self.unwritten("range", node), [end], [])
                parts.append(self.at(counted, node, written=False))
        variable = self.target(target) if target else self.unwritten("_", node)
        through = self.at(ast.Tuple(parts, ast.Load()), node, written=False)
        return ast.For(variable, through, self._body(node["body"]), [])

    def _definition(self, name: str, node: Node, place: Node, is_method: bool = False) -> ast.stmt:
        made: ast.stmt
        if "params" in node:
            body = node["body"]
            if node.get("expression"):
                body = body | {"type": "ReturnStatement", "argument": body, "body": None}
            made = ast.FunctionDef(name, self.arguments(node, is_method), self._body(body), [])
            return self.at(made, place)
        methods = [
            self._definition(_method_name(member), inside(member["value"]), member, True)
            for member in node["body"]["body"]
            if is_function(member.get("value")) and not member["static"]
        ]
        made = ast.ClassDef(name, [], [], methods, [])
        vars(made)["maker"] = f"new {name}"
        return self.at(made, place)


def _method_name(member: Node) -> str:
    name: str = member["key"].get("name", "")
    return "__init__" if name == "constructor" else name or "_"


def _is_export(value: Node) -> bool:
    """Return whether a statement is a `module.exports = …` that only lists existing names."""
    match value:
        case {"left": {"object": {"name": "module"}}, "right": right}:
            return not is_function(right)
    return False
