"""Indexes a program's text, for working its lines."""

import ast
from collections import defaultdict
from functools import cached_property
from typing import TypeAlias

from ...languages.edit import Text
from ...languages.syntax import calls_in, last_name, names_in
from ...tracing.script import Script

Function: TypeAlias = ast.FunctionDef | ast.Lambda | None  # None is the file itself


def origin_of(node: ast.AST) -> str:
    """Return the type that a node had in JavaScript, or nothing for a node of Python."""
    return str(vars(node).get("origin", ""))


def stored_in(node: ast.AST) -> set[str]:
    """Return the names that anything inside a node assigns."""
    names = set()
    for part in ast.walk(node):
        if isinstance(part, ast.Name) and not isinstance(part.ctx, ast.Load):
            names.add(part.id)
        elif origin_of(part) == "UpdateExpression":
            names |= names_in(part)
    return names


class ProgramIndex:
    def __init__(self, script: Script) -> None:
        self.text = Text(script)
        self.code = script.text
        self.language = script.language
        self.nodes = list(self.text.parents)
        self.functions: dict[str, list[ast.FunctionDef | ast.Lambda]] = defaultdict(list)
        self.classes = {node.name for node in self.nodes if isinstance(node, ast.ClassDef)}
        self.classes |= {
            last_name(vars(node)["func"])
            for node in self.nodes
            if origin_of(node) == "NewExpression"
        } - {"Array", "Set", "Map"}
        self.handlers = {node.lineno for node in self.nodes if isinstance(node, ast.ExceptHandler)}
        # By line and by the name of their function: the statements that begin there.
        self.statements: dict[tuple[int, str], list[ast.stmt]] = defaultdict(list)
        self.owners: dict[ast.AST, Function] = {}
        self._index(script.tree.body, None, "")
        # A call of one of these gives a generator, whatever its steps go on to return.
        yields = (node for node in self.nodes if isinstance(node, ast.Yield | ast.YieldFrom))
        self.generators = {getattr(self.text.function_of(node), "name", "") for node in yields}
        lambdas = ((name, definition) for name, all in self.functions.items() for definition in all)
        self.recursive = self.text.recursive | {
            name
            for name, definition in lambdas
            if name in dict(calls_in(definition)) and isinstance(definition, ast.Lambda)
        }

    def _index(self, block: list[ast.stmt], owner: Function, name: str, above: int = 0) -> None:
        """Index a block's statements by their line and by their function.

        A statement on the same line as its parent, `above`, is reached through that.
        """
        for statement in block:
            self.owners[statement] = owner
            lines = {node.lineno for node in [statement, *getattr(statement, "decorator_list", ())]}
            is_callback = isinstance(statement, ast.With) and not statement.items
            for line in lines - {above} if not is_callback else ():
                self.statements[line, name].append(statement)
            match statement:
                case ast.FunctionDef(own):
                    self.functions[own].append(statement)
                    self._index(statement.body, statement, own)
                case ast.Assign([ast.Name(own)], ast.Lambda() as function):
                    self.functions[own].append(function)
                    self.owners[function] = owner
                    body = ast.copy_location(ast.Return(function.body), function.body)
                    self._index([body], function, own)
                case _:
                    for inner in _blocks(statement):
                        self._index(inner, owner, name, above if is_callback else statement.lineno)

    def following(self, statement: ast.stmt) -> list[ast.stmt]:
        """Return the statements that come after this statement in its block."""
        parent = self.text.parents.get(statement)
        blocks = _blocks(parent) if parent else []
        return next(
            (block[block.index(statement) + 1 :] for block in blocks if statement in block), []
        )

    def name_of(self, function: Function) -> str:
        return next((name for name, all in self.functions.items() if function in all), "")

    def binds(self, function: Function) -> set[str]:
        """Return the names that may be a function's own variables."""
        if not function:
            return set()
        own = {node.arg for node in ast.walk(function.args) if isinstance(node, ast.arg)}
        return own | stored_in(function) - self._declared_in(function)

    def can_change(self, name: str, owner: Function) -> bool:
        """Return whether a call can assign a variable of `owner`, while that waits."""
        if self.language.declares_outer_names:
            return name in self._declared
        inner = (node for node in ast.walk(owner or self.text.tree) if node is not owner)
        return any(name in stored_in(nested) for nested in inner if _is_function(nested))

    def is_only_called(self, function: Function) -> bool:
        """Return whether a function is never handed on, so it cannot outlive the call around it."""
        name = self.name_of(function)
        uses = sum(isinstance(node, ast.Name) and node.id == name for node in self.nodes)
        return uses == sum(called == name for called, _ in calls_in(self.text.tree))

    @cached_property
    def _declared(self) -> set[str]:
        return self._declared_in(self.text.tree)

    def _declared_in(self, node: ast.AST) -> set[str]:
        outer = (part for part in ast.walk(node) if isinstance(part, ast.Global | ast.Nonlocal))
        return {name for declaration in outer for name in declaration.names}


def _is_function(node: ast.AST) -> bool:
    return isinstance(node, ast.FunctionDef | ast.Lambda | ast.With)


def _blocks(node: ast.AST) -> list[list[ast.stmt]]:
    clauses = [node, *getattr(node, "handlers", ()), *getattr(node, "cases", ())]
    blocks = (
        getattr(clause, name, None)
        for clause in clauses
        for name in ("body", "orelse", "finalbody")
    )
    return [block for block in blocks if isinstance(block, list)]
