"""Defines an edit: a change to a program's text that leaves the rest as it was written."""

import ast
import difflib
from collections import defaultdict
from itertools import accumulate
from typing import NamedTuple, Protocol, TypeAlias

from .language import Language
from .syntax import calls_in, recursive_names, spliced

Located: TypeAlias = ast.expr | ast.stmt | ast.arg
Splice: TypeAlias = tuple[int, int, str]  # the characters from and to, and what takes their place


class Edit(NamedTuple):
    kind: str  # of the mistake that it would mend; static/locales/ has a text for each
    cost: float  # the likelier the mistake, the lower
    line: int
    splices: tuple[Splice, ...]

    def applied_to(self, text: str) -> str:
        return spliced(text, self.splices)


def changed_lines(before: str, after: str) -> list[tuple[str, int, str]]:
    """Return each changed line with its sign and its place in `before`."""
    old, new = before.split("\n"), after.split("\n")
    found = []
    for tag, a, b, c, d in difflib.SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        if tag != "equal":
            found += [("-", at + 1, old[at]) for at in range(a, b)]
            found += [("+", max(1, b), line) for line in new[c:d]]
    return found


def carried_over(base: str, edited: str, text: str) -> str:
    """Apply the changes from `base` to `edited` to `text`, which has the lines of `base`."""
    old, new, own = base.split("\n"), edited.split("\n"), text.split("\n")
    parts = difflib.SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
    return "\n".join(
        line for tag, a, b, c, d in parts for line in (own[a:b] if tag == "equal" else new[c:d])
    )


def with_neighbours(before: str, after: str) -> list[tuple[str, int, str]]:
    """Return the changed lines with a line above and below each, whose sign is a space."""
    old, new = before.rstrip("\n").split("\n"), after.rstrip("\n").split("\n")
    found: list[tuple[str, int, str]] = []
    for group in difflib.SequenceMatcher(None, old, new, autojunk=False).get_grouped_opcodes(1):
        for tag, a, b, c, d in group:
            found += [(" " if tag == "equal" else "-", at + 1, old[at]) for at in range(a, b)]
            found += [("+", max(1, b), line) for line in new[c:d] if tag != "equal"]
    return found


class Program(Protocol):
    """Describes what a Text is made from, which a `Script` has."""

    @property
    def text(self) -> str: ...
    @property
    def tree(self) -> ast.Module: ...
    @property
    def language(self) -> Language: ...


class Text:
    """Holds a program's text with its syntax tree, and makes edits of it."""

    def __init__(self, script: Program) -> None:
        self.tree = script.tree
        self.language = script.language
        self.source = script.text
        self.lines = script.text.split("\n")
        self._starts = [0, *accumulate(len(line) + 1 for line in self.lines)]
        self._spans: dict[Located, tuple[int, int]] = {}
        nodes = list(ast.walk(self.tree))
        self.parents = {child: node for node in nodes for child in ast.iter_child_nodes(node)}
        self.functions = [node for node in nodes if isinstance(node, ast.FunctionDef)]
        self._owners: dict[ast.AST, ast.FunctionDef | None] = {}
        for child, parent in self.parents.items():  # the outer ones come first
            self._owners[child] = (
                parent if isinstance(parent, ast.FunctionDef) else self._owners.get(parent)
            )
        self._recursing: dict[ast.AST, bool] = {}
        self._set_in: dict[ast.AST, list[str]] = defaultdict(list)
        for node in nodes:
            match node:
                case ast.arg(name) | ast.Name(name, ast.Store()):
                    self._set_in[self.function_of(node) or self.tree].append(name)
        self.recursive = recursive_names(self.tree)

    def span(self, node: Located) -> tuple[int, int]:
        if node not in self._spans:
            self._spans[node] = self._find_span(node)
        return self._spans[node]

    def _find_span(self, node: Located) -> tuple[int, int]:
        def at(line: int, column: int) -> int:  # a column counts bytes
            return self._starts[line - 1] + len(self.lines[line - 1].encode()[:column].decode())

        return at(node.lineno, node.col_offset), at(node.end_lineno or 0, node.end_col_offset or 0)

    def start_of_line(self, line: int) -> int:
        return self._starts[line - 1]

    def of(self, node: Located) -> str:
        return self.source[slice(*self.span(node))]

    def between(self, left: Located, right: Located) -> Splice:
        start, end = self.span(left)[1], self.span(right)[0]
        return start, end, self.source[start:end]

    def indent(self, node: Located) -> str:
        line = self.lines[node.lineno - 1]
        return line[: len(line) - len(line.lstrip())]

    @property
    def step(self) -> str:
        """Return one level of the program's indentation."""
        return (
            next(
                (
                    self.indent(function.body[0]).removeprefix(self.indent(function))
                    for function in self.functions
                ),
                "",
            )
            or "    "
        )

    def replace(self, kind: str, cost: float, node: Located, new: str) -> Edit:
        return Edit(kind, cost, node.lineno, ((*self.span(node), new),))

    def rewrite(self, kind: str, cost: float, node: ast.stmt, lines: list[str]) -> Edit:
        """Put whole lines in the place of a statement's."""
        start, end = self._starts[node.lineno - 1], self._starts[node.end_lineno or 0]
        return Edit(
            kind, cost, node.lineno, ((start, end, "".join(f"{line}\n" for line in lines)),)
        )

    def insert(self, kind: str, cost: float, after: int, indent: str, *lines: str) -> Edit:
        """Return an edit that inserts lines after the line `after`."""
        at = self._starts[after] - 1
        return Edit(kind, cost, after, ((at, at, "".join(f"\n{indent}{line}" for line in lines)),))

    def around(self, node: ast.AST) -> list[ast.AST]:
        """Return a node's ancestors, from its parent outwards."""
        found = []
        while node in self.parents:
            node = self.parents[node]
            found.append(node)
        return found

    def function_of(self, node: ast.AST) -> ast.FunctionDef | None:
        return self._owners.get(node)

    def block_of(self, node: ast.stmt) -> list[ast.stmt]:
        blocks = (getattr(self.parents[node], name, []) for name in ("body", "orelse", "finalbody"))
        return next(block for block in blocks if node in block)

    def recurses(self, node: ast.AST) -> bool:
        if node not in self._recursing:
            self._recursing[node] = any(name in self.recursive for name, _ in calls_in(node))
        return self._recursing[node]

    def gives_values(self, function: ast.FunctionDef | None) -> bool:
        returns = (node for node in ast.walk(function or self.tree) if isinstance(node, ast.Return))
        return any(
            statement.value and self.function_of(statement) is function for statement in returns
        )

    def variables(self, node: ast.AST) -> list[str]:
        """Return the variables in scope at a node, those of the innermost scope first."""
        names = (name for scope in self.around(node) for name in self._set_in.get(scope, ()))
        return [name for name in dict.fromkeys(names) if name not in ("self", "_")]
