"""Makes the cases of a problem file, each with what its statements should do."""

import ast
import json
from collections.abc import Sequence
from dataclasses import dataclass, replace

from ..aliases import Json
from ..problems.inputs import Input, Inputs, literal_arguments
from ..problems.record import ProblemFile, Statement
from ..tracing.child.examples import ARGUMENTS
from ..tracing.snapshots import Snapshot, described
from .cases.case import Case, one_line
from .cases.expecting import IGNORE_EXCEPTION_DETAIL, Expectation, cell
from .cases.key import AnswerKey, Made, Observed
from .dialects import PythonDialect


def is_call_of(source: str, function: str) -> bool:
    match ast.parse(source).body:
        case [ast.Expr(ast.Call(ast.Name(name)))]:
            return name == function
    return False


@dataclass
class CaseMaker:
    file: ProblemFile
    dialect: PythonDialect

    def all_in(self, key: AnswerKey) -> list[Case]:
        """Return one case for each example, and then one for each call that `cases` yields."""
        examples = [self._example(at, key) for at in range(len(self.file.examples))]
        return examples + [self._made(at, answer) for at, answer in enumerate(key.made)]

    def cases(self, key: AnswerKey) -> list[Case]:
        """Return the cases that a student's program is given."""
        every, count = self.all_in(key), len(self.file.examples)
        if not self.file.is_loose:
            return every
        examples, made = every[:count], every[count:]
        # An example that `cases` yields too is run once, and has that place in their order.
        ranks = {repr(case.arguments): rank for rank, case in reversed([*enumerate(made, 1)])}
        shown = {repr(case.arguments) for case in examples}
        every = examples + [case for case in made if repr(case.arguments) not in shown]
        return [
            replace(case, number=number, rank=ranks.get(repr(case.arguments), 0))
            for number, case in enumerate(every)
        ]

    def _example(self, number: int, key: AnswerKey) -> Case:
        example = self.file.examples[number]
        values = [observed.value for observed in key.examples[number]] if key.examples else []
        expectations = [
            self._expectation(statement, example.owner, values[at] if values else None)
            for at, statement in enumerate(example.statements)
        ]
        case = self._case(number, example.owner, example.sources, example.sources, expectations)
        if not self.file.input:
            case = replace(case, input=Input(case.input.text, example.statements))
        return replace(case, group=example.group, is_example=True, needs=example.needs)

    def _made(self, number: int, made: Made) -> Case:
        function, call = self.file.functions[-1], made.call
        name, printed = function.name, "".join(line + "\n" for line in call.printed.splitlines())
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
        is_written_out = self.dialect.is_loose or self.file.is_loose
        write = self.dialect.literal if is_written_out else described
        texts = [write((argument, made.arguments[1])) for argument in made.arguments[0]]
        # A function that neither returns nor prints can only be judged by what it leaves behind.
        is_in_place = not (function.returns or function.prints or call.raised)
        if changed := is_in_place and _first_changed(made):
            at, value = changed
            variable = function.names[at] if at < len(function.names) else "argument"
            before, texts[at] = texts[at], variable
            written = [f"{variable} = {before}", f"{name}({', '.join(texts)})", variable]
            after = Statement(f"{ARGUMENTS}[{at}]", want=described(value))
            expectations.append(self._expectation(after, name, value))
        sources = tuple(expectation.statement.source for expectation in expectations)
        if is_written_out:
            written = sources = tuple(written if changed else [f"{name}({', '.join(texts)})"])
            if changed:
                expectations.insert(0, Expectation(Statement(""), is_loose=True))
        case = self._case(len(self.file.examples) + number, name, sources, written, expectations)
        return case if is_written_out else replace(case, made=number, packed=made.packed)

    def answered(self, owner: str, sources: tuple[str, ...], seen: Sequence[Observed]) -> Case:
        """Return a case that is in no docstring. It expects what the solution did."""
        expectations = []
        for source, observed in zip(sources, seen, strict=True):
            printed = "".join(line + "\n" for line in observed.printed.splitlines())
            statement = Statement(
                source, want=printed + observed.text, printed_lines=printed.count("\n")
            )
            expectations.append(self._expectation(statement, owner, observed.value))
        return self._case(-1, owner, sources, sources, expectations)

    def _case(
        self,
        number: int,
        owner: str,
        sources: tuple[str, ...],
        written: Sequence[str],
        expectations: list[Expectation],
    ) -> Case:
        """Return a case that runs its `sources`, and is shown as `written`."""
        call, arguments = self.dialect.shown(written), literal_arguments(written)
        is_typed = self.file.input and arguments is not None
        given = (
            Inputs(self.file).of_arguments(arguments or ()) if is_typed else Input(one_line(call))
        )
        expected = self._cell(expectations[-1])
        return Case(
            number, call, sources, owner, owner, expected, (*expectations,), given, arguments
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
            counts_printing=any(
                function.prints for function in file.functions if function.name == owner
            ),
            is_loose=self.dialect.is_loose,
            by_value=file.is_loose,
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
    for at, (was, other) in enumerate(zip(before, after, strict=False)):
        if was != other or (old != new and '"object"' in json.dumps(was)):
            return at, (other, new)
    return None
