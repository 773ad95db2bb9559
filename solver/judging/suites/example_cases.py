"""Makes the cases of a problem file, each with what its statements should do."""

import ast
import json
from collections.abc import Sequence
from dataclasses import dataclass

from ...aliases import Json
from ...problems.case import Case
from ...problems.record import ProblemFile, Statement
from ...tracing.child.examples import ARGUMENTS
from ...tracing.snapshots import Snapshot, described
from .dialects import PythonDialect
from .expecting import IGNORE_EXCEPTION_DETAIL, Expectation, cell
from .key import AnswerKey, Made, Observed
from .suite import one_line


@dataclass(frozen=True, kw_only=True)
class ExampleCase(Case):
    owner: str
    group: str = ""
    sources: tuple[str, ...]  # in Python
    expectations: tuple[Expectation, ...] = ()  # one for each of those
    needs: tuple[int, ...] = ()
    made: int | None = None  # its number among those that `cases` makes
    packed: str = ""  # as in `Made`

    def __hash__(self) -> int:
        return hash((self.number, self.call))


def is_call_of(source: str, function: str) -> bool:
    match ast.parse(source).body:
        case [ast.Expr(ast.Call(ast.Name(name)))]:
            return name == function
    return False


@dataclass
class CaseMaker:
    file: ProblemFile
    dialect: PythonDialect

    def cases(self, key: AnswerKey) -> list[Case]:
        examples = [self._example(at, key) for at in range(len(self.file.examples))]
        return [*examples, *(self._made(at, one) for at, one in enumerate(key.made))]

    def _example(self, number: int, key: AnswerKey) -> Case:
        example = self.file.examples[number]
        values = [one.value for one in key.examples[number]] if key.examples else []
        expectations = [
            self._expectation(one, example.owner, values[at] if values else None)
            for at, one in enumerate(example.statements)
        ]
        call = self.dialect.shown(example.sources)
        return ExampleCase(
            number,
            call,
            self._cell(expectations[-1]),
            (one_line(call), example.statements),
            is_example=True,
            arguments=_literal_arguments(example.sources),
            owner=example.owner,
            group=example.group,
            sources=example.sources,
            expectations=tuple(expectations),
            needs=example.needs,
        )

    def _made(self, number: int, made: Made) -> Case:
        function, call = self.file.functions[-1], made.call
        name, printed = function.name, "".join(one + "\n" for one in call.printed.splitlines())
        statement = Statement(
            f"{name}(*{ARGUMENTS})",
            want=printed + call.text,
            raises=call.raised or None,
            flags=IGNORE_EXCEPTION_DETAIL,
            printed_lines=printed.count("\n"),
        )
        expectations = [self._expectation(statement, name, call.value)]
        written: Sequence[str] = [f"{name}({made.text})"]
        # JavaScript cannot run `cases`, so it is given their arguments in full.
        write = self.dialect.literal if self.dialect.is_loose else described
        texts = [write((one, made.arguments[1])) for one in made.arguments[0]]
        # A function that neither returns nor prints can only be judged by what it leaves behind.
        is_in_place = not (function.returns or function.prints or call.raised)
        if changed := is_in_place and _first_changed(made):
            at, value = changed
            variable = function.names[at] if at < len(function.names) else "argument"
            before, texts[at] = texts[at], variable
            written = [f"{variable} = {before}", f"{name}({', '.join(texts)})", variable]
            after = Statement(f"{ARGUMENTS}[{at}]", want=described(value))
            expectations.append(self._expectation(after, name, value))
        sources = tuple(one.statement.source for one in expectations)
        if self.dialect.is_loose:
            written = sources = tuple(written if changed else [f"{name}({', '.join(texts)})"])
            expectations[:0] = [Expectation(Statement(""), is_loose=True)] * bool(changed)
        shown = self.dialect.shown(written)
        return ExampleCase(
            len(self.file.examples) + number,
            shown,
            self._cell(expectations[-1]),
            (one_line(shown), ()),
            arguments=_literal_arguments(written),
            owner=name,
            group=name,
            sources=sources,
            expectations=tuple(expectations),
            made=None if self.dialect.is_loose else number,
            packed=made.packed,
        )

    def answered(
        self, owner: str, sources: tuple[str, ...], seen: Sequence[Observed]
    ) -> ExampleCase:
        """Return a case that no docstring has, from what the solution did in it."""
        expectations = []
        for source, one in zip(sources, seen, strict=True):
            printed = "".join(line + "\n" for line in one.printed.splitlines())
            statement = Statement(
                source, want=printed + one.text, printed_lines=printed.count("\n")
            )
            expectations.append(self._expectation(statement, owner, one.value))
        call = self.dialect.shown(sources)
        expected = self._cell(expectations[-1])
        return ExampleCase(
            -1,
            call,
            expected,
            (call, ()),
            owner=owner,
            group=owner,
            sources=sources,
            expectations=tuple(expectations),
        )

    def _expectation(self, statement: Statement, owner: str, value: Snapshot | None) -> Expectation:
        file = self.file
        is_last = bool(file.functions) and owner == file.functions[-1].name
        is_served = is_last and file.has_accepts and is_call_of(statement.source, owner)
        return Expectation(
            statement,
            value,
            any_order=is_last and file.any_order,
            has_accepts=is_served and not statement.raises,
            counts_printing=any(one.prints for one in file.functions if one.name == owner),
            is_loose=self.dialect.is_loose,
        )

    def _cell(self, expectation: Expectation) -> Json:
        statement = expectation.statement
        if statement.raises:
            return cell("", "", statement.raises)
        is_silent = expectation.counts_printing or not self.file.functions
        nothing = "" if is_silent else self.dialect.nothing
        return cell(statement.printed, self.dialect.value_text(statement.value), nothing=nothing)


def _first_changed(made: Made) -> tuple[int, Snapshot] | None:
    """Return the place of the first argument that the solution changes, and its value then."""
    (before, old), (after, new) = made.arguments, made.after.value
    for at, (one, other) in enumerate(zip(before, after, strict=False)):
        if one != other or (old != new and '"object"' in json.dumps(one)):
            return at, (other, new)
    return None


def _literal_arguments(sources: Sequence[str]) -> tuple[object, ...] | None:
    try:
        match ast.parse("\n".join(sources)).body:
            case [ast.Expr(ast.Call(ast.Name(), arguments, []))]:
                return tuple(map(ast.literal_eval, arguments))
    except (SyntaxError, ValueError, TypeError, RecursionError):
        pass
    return None
