"""The cases of a problem file: its examples, and those that its `cases` makes."""

import ast
import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from ...languages import PYTHON
from ...languages.language import Language
from ...phrases import Phrase, say
from ...problems.case import Case
from ...problems.files.record import ProblemFile, Statement
from ...problems.problem import Arguments
from ...tracing.child.examples import ARGUMENTS
from ...tracing.executor import Executor
from ...tracing.records import Ending
from ...tracing.runner import Job
from ...tracing.snapshots import Snapshot, described
from ...tracing.syntax import used_names
from ..submission import Submission
from ..verdict import Verdict
from .dialects import dialect_of
from .expecting import IGNORE_EXCEPTION_DETAIL, Expectation, cell, complaint_about
from .key import Key, Made, Observed, key_of, loading, solution_job
from .suite import Row, Suite, one_line


@dataclass(frozen=True, kw_only=True)
class ExampleCase(Case):
    owner: str
    sources: tuple[str, ...]  # in Python
    expectations: tuple[Expectation, ...] = ()  # one for each of those
    needs: tuple[int, ...] = ()
    made: int | None = None  # its number among those that `cases` makes

    def __hash__(self) -> int:
        return hash((self.number, self.call))


class ExampleSuite(Suite):
    def __init__(self, file: ProblemFile, language: Language, executor: Executor | None) -> None:
        """Without an executor, or without a solution, it goes by what the docstrings say."""
        self._file, self._executor = file, executor
        self._dialect = dialect_of(language, file)
        self._last = file.functions[-1] if file.functions else None
        self.spelling = language.spelling
        self.functions = {one.name: one.names for one in file.functions}
        key = key_of(file, executor) if executor and file.solution else Key([], [])
        self.cases = [self._example(at, key) for at in range(len(file.examples))]
        self.cases += [self._made(at, one) for at, one in enumerate(key.made)]

    def typed(self, given: Arguments) -> Case:
        sources = tuple(one.source for one in given[1])
        for case in self.cases:
            if (
                tuple(code for one in self.with_set_up(case) for code in _own(one).sources)
                == sources
            ):
                return case
        return ExampleCase(-1, self._dialect.typed(sources), {}, given, owner="", sources=sources)

    def with_set_up(self, case: Case) -> tuple[Case, ...]:
        return (*(self.cases[at] for at in _own(case).needs), case)

    def job(self, submission: Submission, cases: Sequence[Case], seconds: float) -> Job:
        script, calls = submission.script, submission.calls
        texts = tuple(json.dumps(self._to_run(_own(one), calls)) for one in cases)
        setting = self._dialect.setting(submission)
        return Job(
            script.path, script.text, seconds, call=submission.call, cases=texts, setting=setting
        )

    def traced_job(self, submission: Submission, cases: Sequence[Case], seconds: float) -> Job:
        job = self.job(submission, cases, seconds)
        return replace(job, traces_last=True, line=submission.line_of(_own(cases[-1]).owner))

    def rows(self, cases: Sequence[Case], results: Sequence[Any], quick: bool = False) -> list[Row]:
        pairs = zip(map(_own, cases), results, strict=False)
        observed = [(case, [*map(self._dialect.observed, result)]) for case, result in pairs]
        rows = [self._row(case, seen) for case, seen in observed]
        doubted = [at for at, row in enumerate(rows) if self._may_be_accepted(row, observed[at][1])]
        if doubted and not self._file.judge:
            for at in doubted:
                phrases = [
                    say(
                        "case.cannot-check",
                        call=one_line(rows[at].case.call),
                        got=rows[at].got.get("gives", ""),
                    )
                ]
                rows[at] = replace(
                    rows[at], failure=Verdict("unknown", phrases, reason="unchecked")
                )
        elif doubted and not quick:
            for at, is_right in zip(
                doubted, self.accepts([observed[at] for at in doubted]), strict=False
            ):
                rows[at] = Row(rows[at].case, rows[at].got) if is_right else rows[at]
        return rows

    def accepts(self, observed: Sequence[tuple[Case, list[Observed]]]) -> list[bool]:
        """Ask the teacher's `accepts` about each result, in a run without the student's code."""
        assert self._executor and self._last
        names = {name: name for name in self.functions}
        cases, places = [loading(self._file)], []
        for case, seen in observed:
            *before, last = (
                self._to_run(_own(one), names, PYTHON) for one in self.with_set_up(case)
            )
            cases += [*before, last | {"accepts": seen[-1].value, "function": self._last.name}]
            places.append(len(cases) - 1)
        results = self._executor.run(solution_job(cases)).results
        return [at < len(results) and results[at] for at in places]

    def reordered(self, case: Case, order: Sequence[int]) -> Case | None:
        own = _own(case)
        trees = [*map(ast.parse, own.sources)]
        nodes = (one for tree in trees for one in ast.walk(tree) if isinstance(one, ast.Call))
        calls = [*filter(self._calls_last, nodes)]
        if not calls or own.needs or any(len(one.args) != len(order) for one in calls):
            return None
        for call in calls:
            call.args = [call.args[at] for at in order]
        return replace(own, sources=tuple(map(ast.unparse, trees)))

    def praise(self, submission: Submission) -> list[Phrase]:
        if self._file.solution:
            return [say("case.all", count=len(self.cases))]
        return [say("case.examples", count=len(self.cases))]

    def is_direct(self, case: Case) -> bool:
        """Return whether a case ends with a call of the last function, which `accepts` serves."""
        return self._is_direct(_own(case).sources[-1])

    def _is_direct(self, source: str) -> bool:
        match ast.parse(source).body:
            case [ast.Expr(call)]:
                return self._calls_last(call)
        return False

    def _calls_last(self, node: Any) -> bool:
        name = isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.func.id
        return bool(self._last and name == self._last.name)

    def _expectation(
        self, statement: Statement, owner: str, value: Snapshot | None, any_order: bool
    ) -> Expectation:
        prints = any(one.prints for one in self._file.functions if one.name == owner)
        return Expectation(
            statement, value, any_order and self._file.any_order, prints, self._dialect.is_loose
        )

    def _example(self, number: int, key: Key) -> Case:
        example = self._file.examples[number]
        values = (
            [one.value for one in key.examples[number]]
            if key.examples
            else [None] * len(example.statements)
        )
        is_last = bool(self._last and example.owner == self._last.name)
        expectations = tuple(
            self._expectation(one, example.owner, value, is_last and "sorted(" not in one.source)
            for one, value in zip(example.statements, values, strict=True)
        )
        call = self._dialect.shown(example.sources)
        case = ExampleCase(
            number,
            call,
            self._cell(expectations[-1]),
            (one_line(call), example.statements),
            True,
            owner=example.owner,
            sources=example.sources,
            expectations=expectations,
            needs=example.needs,
        )
        return replace(case, arguments=_literal_arguments(example.sources))

    def _made(self, number: int, made: Made) -> Case:
        assert self._last
        name, call = self._last.name, made.call
        want = call.printed + "\n" * bool(call.printed and call.printed[-1] != "\n")
        statement = Statement(
            "", 0, want + call.text, call.raised or None, IGNORE_EXCEPTION_DETAIL, want.count("\n")
        )
        expectations = [self._expectation(statement, name, call.value, True)]
        written: tuple[str, ...] = (f"{name}({made.text})",)
        sources: tuple[str, ...] = (f"{name}(*{ARGUMENTS})",)
        # A function that neither returns nor prints can only be judged by what it leaves behind.
        is_in_place = not (self._last.returns or self._last.prints or call.raised)
        if changed := is_in_place and _first_changed(made):
            at, value = changed
            variable = self._last.names[at] if at < len(self._last.names) else "argument"
            texts = [described((one, made.arguments[1])) for one in made.arguments[0]]
            before, texts[at] = texts[at], variable
            written = (f"{variable} = {before}", f"{name}({', '.join(texts)})", variable)
            sources += (f"{ARGUMENTS}[{at}]",)
            expectations.append(
                self._expectation(Statement("", 0, described(value)), name, value, False)
            )
        if self._dialect.is_loose:  # JavaScript cannot run `cases`, so it is given their arguments
            written = sources = self._dialect.spelled_out(
                name, made.arguments, changed and (changed[0], written[-1])
            )
            expectations[:0] = [Expectation(Statement(""), is_loose=True)] * bool(changed)
        shown = self._dialect.shown(written) if self._dialect.is_loose else "\n".join(written)
        return ExampleCase(
            len(self._file.examples) + number,
            shown,
            self._cell(expectations[-1]),
            (one_line(shown), ()),
            arguments=_literal_arguments(written),
            owner=name,
            sources=sources,
            expectations=tuple(expectations),
            made=number,
        )

    def _cell(self, expectation: Expectation) -> Any:
        statement = expectation.statement
        if statement.raises:
            return cell("", "", statement.raises)
        nothing = "" if expectation.counts_printing else self.spelling.nothing
        return cell(statement.printed, self._dialect.value_text(statement.value), nothing=nothing)

    def _to_run(
        self, case: ExampleCase, calls: dict[str, str], language: Language | None = None
    ) -> dict[str, Any]:
        dialect = dialect_of(language, self._file) if language else self._dialect
        reaches = [bool(used_names(ast.parse(one)) & self.functions.keys()) for one in case.sources]
        set_up = reaches.index(True) if any(reaches) else 0
        statements = [dialect.to_run(one, calls) for one in case.sources]
        made = {} if case.made is None or self._dialect.is_loose else {"made": case.made}
        return {"group": case.owner, "statements": statements, "set_up": set_up} | made

    def _may_be_accepted(self, row: Row, seen: list[Observed]) -> bool:
        is_other_value = row.failure and row.failure.reason in (
            "differs",
            "missing",
            "extra",
            "twice",
        )
        is_last = row.failure and row.failure.details.get("got") == row.got.get("gives")
        return bool(
            self._file.has_accepts
            and is_other_value
            and is_last
            and not row.only_prints
            and self.is_direct(row.case)
        )

    def _row(self, case: ExampleCase, seen: list[Observed]) -> Row:
        got = {}
        for at, (expectation, observed) in enumerate(zip(case.expectations, seen, strict=True)):
            nothing = (
                ""
                if expectation.counts_printing and not expectation.statement.value
                else self.spelling.nothing
            )
            got = cell(expectation.printed(observed), observed.text, observed.raised, nothing)
            lines = case.call.split("\n")
            is_set_up = at + 1 < len(seen) and len(lines) == len(seen)
            call = one_line(lines[at] if is_set_up else case.call)
            if observed.raised and not expectation.statement.raises:
                return self.stopped(case, Ending(*observed.ending), 0)
            if complaint := complaint_about(expectation, observed, call, self.spelling.nothing):
                only_prints = bool(
                    observed.printed != observed.outside
                    and expectation.statement.value
                    and not observed.text
                )
                only_prints |= (
                    observed.outside.strip() == "None" and observed.printed != observed.outside
                )
                right = expectation.value and expectation.value[0]
                return Row(case, got, complaint, observed.value[0], right, only_prints)
        return Row(case, got)


def _first_changed(made: Made) -> tuple[int, Snapshot] | None:
    """Return the place of the first argument that the solution changes, and its value then."""
    (before, old), (after, new) = made.arguments, made.after.value
    for at, (one, other) in enumerate(zip(before, after, strict=False)):
        if one != other or (old != new and '"object"' in json.dumps(one)):
            return at, (other, new)
    return None


def _literal_arguments(sources: Sequence[str]) -> tuple[Any, ...] | None:
    try:
        match ast.parse("\n".join(sources)).body:
            case [ast.Expr(ast.Call(ast.Name(), arguments, []))]:
                return tuple(map(ast.literal_eval, arguments))
    except (SyntaxError, ValueError, TypeError, RecursionError):
        pass
    return None


def _own(case: Case) -> ExampleCase:
    assert isinstance(case, ExampleCase)
    return case
