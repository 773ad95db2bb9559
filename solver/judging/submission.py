"""A student's function, and the statements around it in their file.

Only the function is judged. A statement at the top level that stops the file is blanked out, and
every other character keeps its place, so lines and edits still fit the student's own text.
"""

import ast
import re
from collections.abc import Iterable, Iterator
from copy import copy
from dataclasses import dataclass, field, replace
from itertools import groupby
from pathlib import Path
from typing import NamedTuple, TypeGuard, TypeVar

from ..ending import Ending
from ..languages.edit import Text
from ..languages.reachability import linked_names
from ..languages.spelling import RECEIVERS
from ..languages.syntax import (
    bound_names,
    calls_in,
    camel_case,
    first_line_of,
    maker_of,
    names_in,
    recursive_names,
    spliced,
    used_names,
)
from ..phrases import Phrase, say
from ..tracing.script import Script, parse, read

T = TypeVar("T", bound=ast.AST)
_DEFINITIONS = (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)
_LIBRARIES = ("math", "itertools")  # whose `import *` has the names of our problems' functions
_EXCUSES = {
    **dict.fromkeys(("exception", "recursion", "python2"), "fails"),
    **dict.fromkeys(("exit", "failure"), "exit"),
    **{cause: cause for cause in ("input", "time", "output")},
}


class TopLevelStatement(NamedTuple):
    """Holds one top-level statement. In JavaScript, that can be several nodes of the tree."""

    place: ast.stmt
    nodes: tuple[ast.stmt, ...]

    @property
    def first_line(self) -> int:
        return first_line_of(self.place)

    def has_line(self, line: int) -> bool:
        return self.first_line <= line <= (self.place.end_lineno or 0)

    @property
    def is_definition(self) -> bool:
        return all(isinstance(node, _DEFINITIONS) for node in self.nodes)

    @property
    def binds(self) -> set[str]:
        return {name for node in self.nodes for name in bound_names(node)}

    @property
    def reads(self) -> set[str]:
        """Return the top-level names that the statement reads."""
        return {name for node in self.nodes for name in used_names(node)}


@dataclass(frozen=True)
class Submission:
    script: Script  # without what has been left out
    name: str  # at the top level: the function's own, or that of its class
    call: str  # an expression that gives the function
    line: int
    remarks: tuple[Phrase, ...] = ()  # about what was left out
    lack: Ending | None = None  # what the sandbox did not have for a statement that was left out
    # For each function that the problem asks for: the expression that gives it, and its line.
    calls: dict[str, str] = field(default_factory=dict)
    lines: dict[str, int] = field(default_factory=dict)

    def serving(self, names: list[str], found: dict[str, "Submission"]) -> "Submission":
        """Return the submission as an answer to a problem that asks for these functions."""
        own = self.script.language.function_name
        calls = {name: found[name].call if name in found else own(name) for name in names}
        return replace(
            self, calls=calls, lines={name: definition.line for name, definition in found.items()}
        )

    def line_of(self, function: str) -> int:
        return self.lines.get(function, self.line)

    @property
    def parameters(self) -> tuple[list[str], int]:
        """Return the names of the function's parameters, and how many of them have no default."""
        for node in ast.walk(self.script.tree):
            if isinstance(node, ast.FunctionDef | ast.Lambda) and node.lineno == self.line:
                every = [*node.args.posonlyargs, *node.args.args]
                names = [parameter.arg for parameter in every if parameter.arg not in RECEIVERS]
                return names, len(names) - len(node.args.defaults)
        return [], 0

    @property
    def function(self) -> str:
        return self.call.rpartition(".")[2]

    @property
    def statements(self) -> list[TopLevelStatement]:
        tops = groupby(_top_level(self.script.tree.body), lambda node: getattr(node, "top", node))
        return [TopLevelStatement(place, tuple(nodes)) for place, nodes in tops]

    def without_cause_of(self, ending: Ending, is_first_try: bool = False) -> "Submission | None":
        """Return the submission without the statement that crashed, unless its function needs it.

        After the first, short time limit, only a statement that tries the function out is left out.
        """
        if ending.cause == "given":
            return None
        line = ending.origin or ending.line
        guilty = next(
            (statement for statement in self.statements if statement.has_line(line)), None
        )
        spare = self._spare()
        if guilty and guilty not in spare and (ending.origin or self.script.problem):
            return None
        if is_first_try and ending.cause == "time" and not (guilty and self.name in guilty.reads):
            return None
        noted = replace(self, lack=ending) if ending.needs_trust else self
        if not guilty or guilty not in spare:  # it is not known which one it was
            return noted.without_spare_lines()
        # Whatever else tries the function out, or uses the lost names, would only fail in turn.
        dropped, lost = [guilty], guilty.binds | {self.name}
        for candidate in spare:
            if candidate != guilty and not candidate.is_definition and candidate.reads & lost:
                dropped.append(candidate)
                lost |= candidate.binds
        excuse = _EXCUSES.get(ending.cause, "other")
        return noted._without(dropped, excuse, line=line, detail=ending.detail)

    def without_spare_lines(self) -> "Submission | None":
        """Return the submission cut to its definitions and what its function needs."""
        others = [statement for statement in self._spare() if not statement.is_definition]
        return self._without(others, "somewhere") if others else None

    def without_trials(self) -> "Submission":
        """Return the submission without the top-level statements that call its function."""
        definitions = (statement for statement in self.statements if statement.is_definition)
        callers = linked_names(
            [self.name], ((definition.reads, definition.binds) for definition in definitions)
        )
        calling = (
            statement
            for statement in self._spare()
            if statement.reads & callers and not statement.is_definition
        )
        return self._without([*calling], "")

    def reaches_recursive_helper(self) -> bool:
        """Return whether the function uses a recursive helper from another, untraced, module."""
        needed = self._needed()
        statements = [statement for statement in self.statements if statement.binds & needed]
        nodes = [
            part for statement in statements for node in statement.nodes for part in ast.walk(node)
        ]
        imports = [node for node in nodes if isinstance(node, ast.Import | ast.ImportFrom)]
        starred = (
            statement
            for statement in self.script.tree.body
            if isinstance(statement, ast.ImportFrom)
        )
        imports += [statement for statement in starred if statement.names[0].name == "*"]
        aliases = (alias for imported in imports for alias in imported.names)
        imported = {alias.name for alias in aliases if bound_names(alias) & {*needed, "*"}}
        imported |= {getattr(imported, "module", None) or "" for imported in imports}
        stems = {part for name in imported for part in name.split(".")}
        helpers = {Path(path): read(Path(path)).tree for path, _, _ in self.script.helpers}
        if not any({path.stem, path.parent.name} & stems for path in helpers):
            return False
        reached = linked_names(
            imported.union(*map(names_in, nodes)),
            (
                (bound_names(statement), names_in(statement))
                for tree in helpers.values()
                for statement in tree.body
            ),
        )
        return any(recursive_names(tree) & reached for tree in helpers.values())

    def _with_main_block(self) -> "Submission":
        """Return the submission with its `__main__` block on, if that block uses the function."""
        script, needed = self.script, self._needed()
        data = needed - {
            node.name
            for node in ast.walk(script.tree)
            if isinstance(node, ast.FunctionDef | ast.ClassDef)
        }
        outside = (node for node in script.tree.body if not _is_main_block(node))
        set_outside = {name for node in outside for name in bound_names(node)}
        for block in filter(_is_main_block, script.tree.body):
            tests = any(isinstance(statement, ast.Assert) for statement in block.body)
            if (
                tests
                or bound_names(block) & needed - set_outside
                or used_names(block) & data & bound_names(script.tree)
            ):
                start, end = Text(script).span(block.test)
                always = script.text[start:end].replace("==", "!=")  # it is imported, and not run
                text = spliced(script.text, [(start, end, always)])
                script = replace(script, text=text)
        return replace(self, script=script)

    def _needed(self) -> set[str]:
        """Return the top-level names that the function reaches, itself included."""
        return linked_names(
            [self.name], ((statement.binds, statement.reads) for statement in self.statements)
        )

    def _spare(self) -> list[TopLevelStatement]:
        """Return the top-level statements that the student's function does not depend on."""
        needed, set_already, spare = self._needed(), set[str](), []
        for statement in self.statements:
            if self.name not in statement.binds and not (statement.binds & needed) - set_already:
                spare.append(statement)
            set_already |= statement.binds
        return spare

    def _without(
        self, dropped: list[TopLevelStatement], excuse: str, **values: str | int
    ) -> "Submission":
        script = _blanked(self.script, dropped)
        remarks = self.remarks
        if excuse and not remarks:
            remarks = (say(f"outside.{excuse}", name=self.function, **values),)
        return replace(self, script=script, remarks=remarks)


def find_submission(script: Script, function: str) -> Submission | None:
    """Find a function by its name or that in camelCase, at the top or in a `class Solution`."""
    names = (function, camel_case(function))
    found: Submission | None = None
    for node in _top_level(script.tree.body):
        match node:
            case ast.FunctionDef(name) if name in names:
                found = Submission(script, name, name, node.lineno)
            case ast.Assign([ast.Name(name)], value) if name in names:
                if not found or isinstance(value, ast.Lambda):
                    found = Submission(script, name, name, node.lineno)
            case ast.ClassDef("Solution", body=body) if not found:
                for statement in body:
                    if isinstance(statement, ast.FunctionDef) and statement.name in names:
                        call = f"{maker_of(node)}().{statement.name}"
                        found = Submission(script, node.name, call, statement.lineno)
    if not found:
        return None
    found = found._with_main_block()
    later = (statement for statement in found.statements if statement.first_line > found.line)
    if taking := [statement for statement in later if _takes_name(statement, found.name)]:
        return found._without(taking, "rebinds", line=taking[0].first_line)
    return found


def _top_level(block: list[ast.stmt]) -> Iterator[ast.stmt]:
    """Yield the statements of a file, with those under `try` and `__main__` one by one."""
    for node in block:
        if (isinstance(node, ast.Try) and not node.orelse) or _is_main_block(node):
            yield from _top_level(node.body)
        else:
            yield node


def _is_main_block(node: ast.AST) -> TypeGuard[ast.If]:
    return isinstance(node, ast.If) and ast.unparse(node.test) == "__name__ == '__main__'"


def _takes_name(statement: TopLevelStatement, name: str) -> bool:
    """Return whether a statement rebinds the function's name, other than to wrap the function."""
    match statement.nodes:
        case [ast.ImportFrom(module, [ast.alias("*")])]:
            return module in _LIBRARIES and name in dir(__import__(module or ""))
        case [ast.Assign(_, value)] if name in statement.binds:
            called = [call.func for _, call in calls_in(value)]
            parts = (node for node in ast.walk(value) if isinstance(node, ast.Name))
            return not any(part.id == name and part not in called for part in parts)
    return name in statement.binds


def _blanked(script: Script, statements: Iterable[TopLevelStatement]) -> Script:
    text, splices, gone = Text(script), [], set()
    for statement in statements:
        start, end = text.span(statement.place)
        if statement.first_line < statement.place.lineno:
            start = text.start_of_line(statement.first_line)
        blank = re.sub(r"[^\n]", " ", script.text[start:end])
        filler = script.language.empty_statement
        splices.append((start, end, filler + blank[len(filler) :]))
        gone |= set(statement.nodes)
    blanked = spliced(script.text, splices)
    if script.problem:  # what made it unfit to run may have gone
        return replace(parse(script.path, blanked), helpers=script.helpers)
    return replace(script, text=blanked, tree=_copy_without(script.tree, gone))


def _copy_without(node: T, gone: set[ast.stmt]) -> T:
    """Return a copy of a file's tree, or of a block at its top level, without these statements."""
    if not isinstance(node, ast.Module | ast.Try) and not _is_main_block(node):
        return node
    made = copy(node)
    kept = [
        _copy_without(statement, gone) for statement in vars(node)["body"] if statement not in gone
    ]
    nothing = [] if isinstance(node, ast.Module) else [ast.copy_location(ast.Pass(), node)]
    vars(made)["body"] = kept or nothing
    return made
