"""The inputs of a problem file: its own examples, typed arguments, or a typed line of code."""

import ast
import builtins
import re
import unicodedata
import warnings
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from ..aliases import Arguments
from ..languages.syntax import bound_names, last_name, used_names
from ..tracing.sentences import LOOKALIKES
from .input_forms import LONGEST, BadInput, fits, read_argument, tidy, write_argument
from .record import Example, InputForm, ProblemFile, Statement

MOST_YIELDED = 50  # values that are taken from a generator, which may be endless


class Input(NamedTuple):
    """Holds one input of a problem."""

    text: str  # as the field on Watch has it
    statements: tuple[Statement, ...] = ()  # the code that it means
    arguments: Arguments = ()  # of that call, where the file has INPUT


def literal_arguments(sources: Sequence[str]) -> Arguments | None:
    """Return the arguments of code that is one call with nothing but literals, such as `f([1])`."""
    try:
        with warnings.catch_warnings(action="ignore"):  # or a slip shows in the terminal
            body = ast.parse("\n".join(sources)).body
        match body:
            case [ast.Expr(ast.Call(ast.Name(), arguments, []))]:
                return tuple(map(ast.literal_eval, arguments))
    except (SyntaxError, ValueError, TypeError, RecursionError):
        pass
    return None


class Inputs:
    def __init__(self, file: ProblemFile) -> None:
        self._file = file
        self._functions = {function.name: function for function in file.functions}

    @property
    def offered(self) -> list[str]:
        """Return the inputs that Watch offers. It opens on the first."""
        if self._file.input:
            return [*self._file.input.offered]
        return [""] if self._file.program else [*self._examples]

    @cached_property
    def _examples(self) -> dict[str, tuple[Statement, ...]]:
        """Return the examples that call a function, each with its set-up, keyed by its text."""
        every = map(self._with_set_up, self._file.examples)
        calling = [source for source in every if used_names(_tree(source)) & self._functions.keys()]
        # Watch opens on the first, which should be the search and not its helper.
        searches = {name for name, function in self._functions.items() if function.recurses}
        calling.sort(key=lambda statements: not used_names(_tree(statements)) & searches)
        return {
            self._text_of(statements): statements
            for statements in calling or [self._file.examples[0].statements]
        }

    def read(self, text: str) -> Input:
        """Parse a typed input into statements. Raise BadInput if it cannot be an input."""
        if self._file.input:
            call = f"{self._file.functions[-1].name}("
            typed = literal_arguments([tidy(text) if call in text else f"{call}{tidy(text)})"])
            if typed and len(typed) == len(self._file.input.forms) and self.allows(typed):
                text = self.of_arguments(typed).text  # it was typed as in Python
            return self.of_arguments(self._read_forms(text, self._file.input))
        if (text := text.strip()) in self._examples:
            return Input(text, self._examples[text])
        if len(text) > LONGEST:
            raise BadInput("long", most=LONGEST)
        plain = "".join(
            LOOKALIKES.get(character, character)
            for character in unicodedata.normalize("NFKC", text)
        )
        tree = self._parse(text) or self._parse(plain)
        if not tree:
            raise BadInput("arguments", text=text[:40], example=self.offered[0])
        for name, statements in self._examples.items():
            if ast.dump(_tree(statements)) == ast.dump(tree):
                return Input(name, statements)
        known = {name for part in self._file.given for name in part.names} | bound_names(tree)
        unknown = used_names(tree) - known - self._functions.keys() - vars(builtins).keys()
        if unknown and "*" not in known:
            raise BadInput("name", name=min(unknown))
        statements = tuple(Statement(ast.unparse(statement)) for statement in tree.body)
        return Input(self._text_of(statements), statements)

    def of_arguments(self, arguments: Arguments) -> Input:
        """Return the input that calls the last function with these plain values."""
        listed = ", ".join(map(repr, arguments))
        call = Statement(f"{self._file.functions[-1].name}({listed})")
        if not self._file.input:
            return Input(listed, (call,), arguments)
        pairs = zip(arguments, self._file.input.forms, strict=False)
        return Input(
            ";".join(write_argument(value, form[0]) for value, form in pairs), (call,), arguments
        )

    def allows(self, arguments: Arguments) -> bool:
        """Return whether INPUT, if the file has it, would take these arguments."""
        if not self._file.input:
            return True
        forms = self._file.input.forms
        if len(arguments) < len(forms) or not all(
            map(fits, arguments, (form[0] for form in forms))
        ):
            return False
        try:
            read = self._read_forms(self.of_arguments(arguments).text, self._file.input)
        except BadInput:
            return False
        return read[: len(forms)] == arguments[: len(forms)]

    def is_own(self, given: Input) -> bool:
        return given.text in self.offered

    def is_literal(self, given: Input) -> bool:
        """Return whether the input is a single call with nothing but literals, such as `f([1])`."""
        call = self._direct_call(given.statements)
        try:
            for node in [*call.args, *(keyword.value for keyword in call.keywords)] if call else ():
                ast.literal_eval(node)
        except (ValueError, TypeError, MemoryError):
            return False
        return bool(call)

    def driver(self, given: Input) -> str:
        """Return the last lines of a program that plays an input, and prints what it gives."""
        call = self._direct_call(given.statements)
        if call and not self.is_own(given) and self._functions[last_name(call.func)].yields:
            return f"for _, one in zip(range({MOST_YIELDED}), {ast.unparse(call)}):\n    print(one)"
        lines = []
        for statement in given.statements:
            tree = ast.parse(statement.source)
            last = tree.body[-1] if tree.body else None
            called = [
                function for function in self._file.functions if function.name in used_names(tree)
            ]
            is_typed_value = not statement.line and all(function.returns for function in called)
            if isinstance(last, ast.Expr) and (statement.value or is_typed_value):
                last.value = ast.Call(ast.Name("print"), [last.value], [])
            lines.append(ast.unparse(tree))
        return "\n".join(lines)

    def _read_forms(self, text: str, input_form: InputForm) -> Arguments:
        """Parse the arguments that INPUT describes. The others are those of the first example."""
        forms = input_form.forms
        pieces = tidy(text).split(";", len(forms) - 1)
        if len(pieces) < len(forms):
            raise BadInput("target", example=input_form.offered[0])
        typed = [read_argument(piece, *form) for piece, form in zip(pieces, forms, strict=True)]
        return (*typed, *(literal_arguments(self._file.examples[0].sources) or ())[len(forms) :])

    def _parse(self, text: str) -> ast.Module | None:
        """Parse the text as code if it has a call, and else as the last function's arguments."""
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
        return tuple(statement for part in (*earlier, example) for statement in part.statements)

    def _direct_call(self, statements: tuple[Statement, ...]) -> ast.Call | None:
        match _tree(statements).body:
            case [ast.Expr(ast.Call(ast.Name(name)) as call)] if name in self._functions:
                return call
        return None

    def _text_of(self, statements: tuple[Statement, ...]) -> str:
        """Return an input's text: only the arguments, if it is a plain call of the function."""
        call = self._direct_call(statements)
        if call and len(self._functions) == 1:
            arguments = ast.unparse(call).partition("(")[2][:-1]
            if arguments and not used_names(ast.Tuple(call.args)) & self._functions.keys():
                return arguments
        return "; ".join(re.sub(r"\n\s*", " ", statement.source) for statement in statements)


def _tree(statements: tuple[Statement, ...]) -> ast.Module:
    return ast.parse("\n".join(statement.source for statement in statements))
