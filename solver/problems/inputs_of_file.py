"""The inputs of a problem file: its own examples, typed arguments, or a typed line of code."""

import ast
import builtins
import re
import unicodedata
import warnings
from functools import cached_property

from ..languages.syntax import bound_names, last_name, used_names
from ..tracing.sentences import LOOKALIKES
from .inputs import LONGEST, BadInput
from .record import Example, ProblemFile, Statement

MOST_YIELDED = 50  # values that are taken from a generator, which may be endless
Input = tuple[str, tuple[Statement, ...]]  # its text in the field, and the statements that it means


class Inputs:
    def __init__(self, file: ProblemFile) -> None:
        self._file = file
        self._functions = {one.name: one for one in file.functions}

    @cached_property
    def offered(self) -> dict[str, tuple[Statement, ...]]:
        """Return the examples that call a function, each with its set-up, by their texts."""
        every = map(self._with_set_up, self._file.examples)
        calling = [one for one in every if used_names(_tree(one)) & self._functions.keys()]
        return {self._text_of(one): one for one in calling or [self._file.examples[0].statements]}

    def read(self, text: str) -> Input:
        """Parse a typed input into statements. Raise BadInput if it is none."""
        if (text := text.strip()) in self.offered:
            return text, self.offered[text]
        if len(text) > LONGEST:
            raise BadInput("long", most=LONGEST)
        plain = "".join(LOOKALIKES.get(one, one) for one in unicodedata.normalize("NFKC", text))
        tree = self._parse(text) or self._parse(plain)
        if not tree:
            raise BadInput("arguments", text=text[:40], example=next(iter(self.offered)))
        for name, statements in self.offered.items():
            if ast.dump(_tree(statements)) == ast.dump(tree):
                return name, statements
        known = {name for part in self._file.given for name in part.names} | bound_names(tree)
        unknown = used_names(tree) - known - self._functions.keys() - vars(builtins).keys()
        if unknown and "*" not in known:
            raise BadInput("name", name=min(unknown))
        statements = tuple(Statement(ast.unparse(one)) for one in tree.body)
        return self._text_of(statements), statements

    def is_own(self, given: Input) -> bool:
        return given[0] in self.offered

    def is_literal(self, given: Input) -> bool:
        """Return whether it is one call of a function with nothing but literals."""
        call = self._direct_call(given[1])
        try:
            for node in [*call.args, *(one.value for one in call.keywords)] if call else ():
                ast.literal_eval(node)
        except (ValueError, TypeError, MemoryError):
            return False
        return bool(call)

    def driver(self, given: Input) -> str:
        """Return the last lines of a program that plays an input, and prints what it gives."""
        call = self._direct_call(given[1])
        if call and not self.is_own(given) and self._functions[last_name(call.func)].yields:
            return f"for _, one in zip(range({MOST_YIELDED}), {ast.unparse(call)}):\n    print(one)"
        lines = []
        for statement in given[1]:
            tree = ast.parse(statement.source)
            last = tree.body[-1] if tree.body else None
            called = [one for one in self._file.functions if one.name in used_names(tree)]
            is_typed_value = not statement.line and all(one.returns for one in called)
            if isinstance(last, ast.Expr) and (statement.value or is_typed_value):
                last.value = ast.Call(ast.Name("print"), [last.value], [])
            lines.append(ast.unparse(tree))
        return "\n".join(lines)

    def _parse(self, text: str) -> ast.Module | None:
        """Parse the text as code if it calls a function, and else as the last one's arguments."""
        for source in (text, f"{self._file.functions[-1].name}({text}\n)"):
            try:
                with warnings.catch_warnings(action="ignore"):  # or a slip shows in the terminal
                    tree = ast.parse(source)
                    compile(tree, "", "exec", dont_inherit=True)
            except (SyntaxError, ValueError, RecursionError, MemoryError):
                continue
            if used_names(tree) & self._functions.keys():
                return tree
        return None

    def _with_set_up(self, example: Example) -> tuple[Statement, ...]:
        earlier = (self._file.examples[at] for at in example.needs)
        return tuple(statement for one in (*earlier, example) for statement in one.statements)

    def _direct_call(self, statements: tuple[Statement, ...]) -> ast.Call | None:
        match _tree(statements).body:
            case [ast.Expr(ast.Call(ast.Name(name)) as call)] if name in self._functions:
                return call
        return None

    def _text_of(self, statements: tuple[Statement, ...]) -> str:
        """Return only the arguments, where that says it all."""
        call = self._direct_call(statements)
        if call and len(self._functions) == 1:
            arguments = ast.unparse(call).partition("(")[2][:-1]
            if arguments and not used_names(ast.Tuple(call.args)) & self._functions.keys():
                return arguments
        return "; ".join(re.sub(r"\n\s*", " ", one.source) for one in statements)


def _tree(statements: tuple[Statement, ...]) -> ast.Module:
    return ast.parse("\n".join(one.source for one in statements))
