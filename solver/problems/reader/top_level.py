"""Works out which top-level statements of a teacher's file are needed for which names."""

import ast
from collections.abc import Collection, Iterable, Iterator
from copy import copy
from functools import cached_property

from ...languages.reachability import linked_names
from ...languages.syntax import bound_names, first_line_of, used_names
from ..record import Part
from .examples import docstring_of, has_examples

TEST_MODULES = {"doctest", "unittest", "pytest"}  # which serve the teacher, not the problem
IMPORTS = ast.Import | ast.ImportFrom
DEFINITIONS = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef | IMPORTS
ASSIGNMENTS = ast.Assign | ast.AnnAssign
_CHANGING_METHODS = {"pop", "popleft", "popitem", "setdefault"}  # whose value may be used too


class TopLevel:
    """Holds a file's statements, with the names that each one sets and reads.

    A statement sets a name if it binds it, or changes it in place as `COINS.append(25)` does.
    """

    def __init__(
        self,
        text: str,
        tree: ast.Module,
        written: Collection[str] = (),
        neighbours: Collection[str] = (),
    ) -> None:
        """Read a file. Students write the functions in `written`, and `neighbours` are modules."""
        self._lines, self._body, self._written = text.split("\n"), tree.body, {*written}
        kept = (node for node in tree.body if not _is_idle(node))
        self.nodes = [piece for node in kept for piece in _apart(node, neighbours)]
        self.reads = {node: used_names(node) - _loop_names(node) for node in self.nodes}
        self._functions = {
            node.name: node for node in tree.body if isinstance(node, ast.FunctionDef)
        }
        imports = [node for node in self.nodes if isinstance(node, IMPORTS)]
        self._imported = {name for node in imports for name in bound_names(node)}
        for_tests = (node for node in imports if modules_of(node) & TEST_MODULES)
        self.for_tests = {name for node in for_tests for name in bound_names(node)}
        self.sets = {node: bound_names(node) | self._changed_by(node) for node in self.nodes}

    @property
    def names(self) -> set[str]:
        return {name for node in self.nodes for name in bound_names(node)}

    def needed_for(
        self, names: Iterable[str], barred: Collection[str] = (), only_plain: bool = False
    ) -> list[ast.stmt]:
        """Return the statements that set these names, and the statements that those need in turn.

        Names in `barred` are not followed. With `only_plain`, nor is any statement but a
        definition or an assignment.
        """
        sets = {node: _plainly_set(node) for node in self.nodes} if only_plain else self.sets
        links = ((sets[node], self.reads[node] - {*barred}) for node in self.nodes)
        reached = linked_names({*names} - {*barred}, links)
        return [node for node in self.nodes if sets[node] & reached and not sets[node] & {*barred}]

    def reaches(self, names: Iterable[str], targets: Collection[str]) -> bool:
        """Return whether code that reads these names can reach one of the `targets`."""
        return bool(linked_names(names, self._links) & {*targets})

    @cached_property
    def _links(self) -> list[tuple[set[str], set[str]]]:
        definitions = (node for node in self.nodes if isinstance(node, DEFINITIONS | ASSIGNMENTS))
        return [(bound_names(node), self.reads[node]) for node in definitions]

    @cached_property
    def set_up(self) -> list[ast.stmt]:
        """Return the statements that set a library up, such as `random.seed(1)`."""
        return [
            node
            for node in self.nodes
            if not isinstance(node, DEFINITIONS) and not _is_print(node)
            if not self.reaches(self.reads[node], self._written | self.for_tests)
            if {*self._imported, "exec"} & {_root(part) for part in _acted_on(node)}
        ]

    def part(self, node: ast.stmt, with_examples: bool = False) -> Part:
        """Return a statement with its text, from which docstrings with examples are taken out."""
        first, last = first_line_of(node), node.end_lineno or 0
        names = tuple(sorted(bound_names(node)))
        shares_line = any(
            other is not node and (other.lineno <= first <= (other.end_lineno or 0))
            for other in self._body
        ) or any(other is not node and other.lineno == last for other in self._body)
        if shares_line:
            return Part(first, ast.unparse(node), names)
        documented = (inner for inner in ast.walk(node) if has_examples(inner))
        docstrings = [docstring_of(inner) for inner in documented if vars(inner)["body"][1:]]
        return Part(
            first, self.text_without(() if with_examples else docstrings, first, last), names
        )

    def text_without(
        self, nodes: Iterable[ast.stmt | ast.expr | None], first: int = 1, last: int | None = None
    ) -> str:
        """Return lines `first` to `last` of the file, without the lines of these nodes."""
        gone = {
            line
            for node in nodes
            if node and not self._lines[node.lineno - 1][: node.col_offset].strip()
            for line in range(node.lineno, (node.end_lineno or 0) + 1)
        }
        lines = enumerate(self._lines[first - 1 : last], first)
        return "\n".join(text for number, text in lines if number not in gone).strip("\n")

    def _changed_by(self, node: ast.stmt) -> set[str]:
        """Return the file's variables that running a top-level statement changes in place."""
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            calls = [
                ast.Call(decorator, [], []) for decorator in node.decorator_list
            ]  # it may register it
            return self._changes(ast.Tuple([*calls]), self._written) - self._imported
        changed = self._changes(node, self._written)
        # After `row = GRID[0]`, or in `for row in GRID`, a change to `row` is one to `GRID`.
        statements = (other for other in self.nodes if not isinstance(other, DEFINITIONS))
        aliases = (alias for other in statements for alias in _aliases(other))
        return linked_names(changed, aliases) - self._imported - _loop_names(node)

    def _changes(self, node: ast.AST, passed_by: set[str]) -> set[str]:
        """Return the names that code changes in place, also through the file's functions."""
        changed = set[str]()
        for part in ast.walk(node):
            match part:
                case ast.Attribute(owner, _, use) | ast.Subscript(owner, _, use):
                    if not isinstance(use, ast.Load):
                        changed.add(_root(owner))
                case ast.AugAssign(ast.Name(name)):
                    changed.add(name)
                case ast.Global(names):
                    changed.update(names)
                case ast.Call(ast.Name(name), arguments) if name in self._functions:
                    if name not in passed_by:
                        changed |= self._changes_of_call(name, arguments, passed_by | {name})
                case ast.Expr(ast.Call(function, arguments)) if self._is_foreign(function):
                    changed.update(map(_root, arguments[:1]))  # as in `random.shuffle(DECK)`
                case ast.Expr(ast.Call(ast.Attribute(owner))):
                    changed.add(_root(owner))
                case ast.Call(ast.Attribute(owner, method)) if method in _CHANGING_METHODS:
                    changed.add(_root(owner))
        return changed - {""}

    def _changes_of_call(
        self, name: str, arguments: list[ast.expr], passed_by: set[str]
    ) -> set[str]:
        function = self._functions[name]
        changed = linked_names(self._changes(function, passed_by), _aliases(function))
        parameters = [parameter.arg for parameter in function.args.args]
        pairs = zip(parameters, arguments, strict=False)
        handed = {_root(argument) for parameter, argument in pairs if parameter in changed}
        return changed & used_names(function) | handed

    def _is_foreign(self, function: ast.expr) -> bool:
        return _root(function) in self._imported | {"setattr", "next"}


def modules_of(node: ast.AST) -> set[str]:
    """Return the top-level names of the modules that an import statement names."""
    if not isinstance(node, IMPORTS):
        return set()
    named = (getattr(node, "module", None) or alias.name for alias in node.names)
    return {name.partition(".")[0] for name in named}


def _is_idle(node: ast.stmt) -> bool:
    """Return whether a statement has no effect on a module that is imported."""
    is_main_block = isinstance(node, ast.If) and "__name__" in used_names(node.test)
    is_text = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    return is_main_block or is_text or isinstance(node, ast.Assert)


def _is_print(node: ast.stmt) -> bool:
    return any(_root(part) in ("print", "pprint") for part in _acted_on(node))


def _acted_on(node: ast.stmt) -> Iterator[ast.expr]:
    """Yield what a statement calls for the effect alone, and the fields that it assigns."""
    for part in ast.walk(node):
        match part:
            case ast.Expr(ast.Call(function)) | ast.Attribute(function, _, ast.Store()):
                yield function


def _apart(node: ast.stmt, neighbours: Collection[str]) -> Iterator[ast.stmt]:
    """Yield `from helpers import a, b` as one import for each name, as only some are given."""
    if not isinstance(node, IMPORTS) or not modules_of(node) & {*neighbours} or not node.names[1:]:
        yield node
        return
    for alias in node.names:
        piece = copy(node)
        piece.names = [alias]
        yield piece


def _plainly_set(node: ast.stmt) -> set[str]:
    """Return the names that a definition or an assignment sets. `Link.empty = …` sets `Link`."""
    if not isinstance(node, DEFINITIONS | ASSIGNMENTS):
        return set()
    return bound_names(node) | {_root(target) for target in getattr(node, "targets", ())} - {""}


def _loop_names(node: ast.stmt) -> set[str]:
    """Return the loop variables of a top-level statement, which are not read from elsewhere."""
    loops = () if isinstance(node, DEFINITIONS) else ast.walk(node)
    return {
        name for loop in loops if isinstance(loop, ast.For) for name in bound_names(loop.target)
    }


def _aliases(node: ast.AST) -> Iterator[tuple[set[str], set[str]]]:
    """Yield the names that code binds to a variable or to a part of one, with that variable."""
    for part in ast.walk(node):
        match part:
            case ast.For(target, ast.Call(ast.Name("enumerate" | "zip" | "reversed"), values)):
                yield bound_names(target), {*map(_root, values)}
            case ast.Assign(_, ast.Call()):
                pass
            case ast.For(target, value) | ast.Assign([target], value):
                yield bound_names(target), {_root(value)}


def _root(node: ast.AST) -> str:
    """Return the name that an expression such as `GRID[0].copy()` starts with, if any."""
    while isinstance(node, ast.Attribute | ast.Subscript | ast.Call):
        node = node.func if isinstance(node, ast.Call) else node.value
    return node.id if isinstance(node, ast.Name) else ""
