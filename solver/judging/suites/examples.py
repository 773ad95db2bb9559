"""Runs and judges the cases of a problem file: its examples, and those that `cases` makes."""

import ast
import contextlib
import json
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice, zip_longest
from typing import Any

from ...aliases import Arguments
from ...ending import Ending
from ...languages.language import Language
from ...languages.spelling import UNDEFINED
from ...languages.syntax import calls_in, used_names
from ...phrases import Phrase, say
from ...problems.case import Case
from ...problems.record import ProblemFile
from ...tracing.child.examples import THAW
from ...tracing.executor import Executor
from ...tracing.runner import Job
from ...tracing.snapshots import described, snapshot
from ..submission import Submission
from ..verdict import Verdict
from .dialects import PythonDialect, dialect_of
from .example_cases import CaseMaker, ExampleCase
from .expecting import cell, complaint_about
from .javascript import NotPlain
from .key import AnswerKey, Observed, files_for, key_of, loading, solution_job
from .suite import Called, Row, Suite, Written, one_line
from .variations import enlargements_of, variations_of

Seen = tuple[Case, list[Observed]]  # a case, and what each of its statements did

ENOUGH_CASES, MOST_ENLARGED = 28, 2
ASKING_SECONDS, ASKING_STEPS = 5.0, 100_000  # for the solution's answers to more cases, and for one


class ExampleSuite(Suite):
    def __init__(self, file: ProblemFile, language: Language, executor: Executor | None) -> None:
        """Make the cases. With no executor or no solution, the docstrings say what is right."""
        self._file, self._executor = file, executor
        self._dialect = dialect_of(language, file)
        self.spelling = language.spelling
        self.functions = {one.name: one.names for one in file.functions}
        key = key_of(file, executor) if executor and file.solution else AnswerKey([], [])
        self.cases = CaseMaker(file, self._dialect).cases(key)

    def typed(self, given: Arguments) -> Case:
        sources = tuple(one.source for one in given[1])
        for case in self.cases:
            own = (code for one in self.with_set_up(case) for code in _own(one).sources)
            if tuple(own) == sources:
                return case
        return ExampleCase(-1, self._dialect.typed(sources), {}, given, owner="", sources=sources)

    def with_set_up(self, case: Case) -> tuple[Case, ...]:
        return (*(self.cases[at] for at in _own(case).needs), case)

    def job(self, submission: Submission, cases: Sequence[Case], seconds: float) -> Job:
        script, dialect = submission.script, self._dialect
        texts = tuple(json.dumps(self._to_run(one, dialect, submission.calls)) for one in cases)
        job = Job(script.path, script.text, seconds, call=submission.call, cases=texts)
        with_maker = any(case.made is not None and not case.packed for case in map(_own, cases))
        files = files_for(self._file, script.text, self._file.given_neighbours)
        return replace(job, setting=dialect.setting(submission, with_maker), files=files)

    def traced_job(self, submission: Submission, cases: Sequence[Case], seconds: float) -> Job:
        """Return the job that traces a case.

        An example that only shows a variable starts at the last call.
        """
        start = max(
            (at for at, one in enumerate(cases) if self._calls(one)), default=len(cases) - 1
        )
        sources = tuple(code for one in cases[start:] for code in _own(one).sources)
        job = self.job(
            submission, [*cases[:start], replace(_own(cases[start]), sources=sources)], seconds
        )
        return replace(job, traces_last=True, line=submission.line_of(_own(cases[-1]).owner))

    def rows(self, cases: Sequence[Case], results: Sequence[Any], quick: bool = False) -> list[Row]:
        pairs = zip(cases, results, strict=False)
        seen = [(case, [*map(self._dialect.observed, result)]) for case, result in pairs]
        rows = [self._row(_own(case), observed) for case, observed in seen]
        doubted = [at for at, row in enumerate(rows) if row.may_be_accepted]
        if not self._file.module:
            return [_unchecked(row) if row.may_be_accepted else row for row in rows]
        answers = self.accepts([seen[at] for at in doubted]) if doubted and not quick else []
        for at, is_right in zip(doubted, answers, strict=False):
            rows[at] = Row(rows[at].case, rows[at].got) if is_right else rows[at]
        return rows

    def accepts(self, seen: Sequence[Seen]) -> list[bool]:
        """Ask the teacher's `accepts` about each result, in a run without the student's code."""
        assert self._executor
        cases, places = self.asking(seen)
        results = self._executor.run(solution_job(cases, file=self._file)).results
        return [at < len(results) and results[at] for at in places]

    def asking(self, seen: Sequence[Seen]) -> tuple[list[dict[str, Any]], list[int]]:
        """Return the cases that ask `accepts`, and the place of each answer among their results."""
        python, function = PythonDialect(self._file), self._file.functions[-1].name
        cases, places = [loading(self._file)], []
        for case, observed in seen:
            *before, last = (self._to_run(one, python, {}) for one in self.with_set_up(case))
            cases += [*before, last | {"accepts": observed[-1].value, "function": function}]
            places.append(len(cases) - 1)
        return cases, places

    def reordered(self, case: Case, order: Sequence[int]) -> Case | None:
        own, function = _own(case), self._file.functions[-1].name
        trees = [*map(ast.parse, own.sources)]
        calls = [call for tree in trees for name, call in calls_in(tree) if name == function]
        if not calls or own.needs or any(len(one.args) != len(order) for one in calls):
            return None
        for call in calls:
            call.args = [call.args[at] for at in order]
        return replace(own, sources=tuple(map(ast.unparse, trees)))

    def praise(self, submission: Submission) -> list[Phrase]:
        return [say("case.all" if self._file.solution else "case.examples", count=len(self.cases))]

    def variations(self) -> list[Case]:
        """Return more cases, each an example with one number or list made smaller."""
        examples = [one for one in self._file.examples if not one.needs]
        known = {one.sources for one in examples}
        varied = [
            [(one.owner, other) for other in variations_of(one.sources) if other not in known]
            for one in examples
        ]
        wanted = [*dict.fromkeys(one for row in zip_longest(*varied) for one in row if one)]
        return [one for one in self._ask(wanted[: max(0, ENOUGH_CASES - len(self.cases))]) if one]

    def enlarged(self) -> list[Case]:
        """Return the longest examples with one number, list or text made much larger."""
        examples = sorted(self._file.examples, key=lambda example: -len("".join(example.sources)))
        cases: list[Case] = []
        for example in [example for example in examples if not example.needs][:MOST_ENLARGED]:
            for sources in islice(enlargements_of(example.sources), MOST_ENLARGED):
                with contextlib.suppress(NotPlain):
                    call = self._dialect.shown(sources)
                    cases.append(
                        ExampleCase(-1, call, {}, (), owner=example.owner, sources=sources)
                    )
        return cases

    def judge_calls(self, calls: Sequence[Called]) -> list[Row | None]:
        returning = {one.name for one in self._file.functions if one.returns or one.prints}
        wanted = [
            (one.name, (f"{one.name}({', '.join(map(_source_of, one.arguments))})",))
            for one in calls
        ]
        rows: list[Row | None] = []
        for call, case in zip(calls, self._ask(wanted), strict=True):
            is_function = isinstance(call.value, Written) and not call.value.objects
            if (
                not case
                or call.name not in returning
                or (is_function and "<function" in case.expected.get("gives", "<function"))
            ):
                rows.append(None)
                continue
            value = None if call.value == UNDEFINED else call.value
            frozen = (
                value.objects or snapshot(print) if isinstance(value, Written) else snapshot(value)
            )
            text = "" if value is None else value.name if is_function else described(frozen)
            row = self._row(case, [Observed(frozen, text, call.printed)])
            rows.append(None if row.may_be_accepted else row)
        return rows

    def _ask(self, wanted: Sequence[tuple[str, tuple[str, ...]]]) -> list[ExampleCase | None]:
        """Return the case of each function's statements, unless the solution fails on them."""
        if not wanted or not self._executor or not self._file.solution:
            return [None] * len(wanted)
        asked = [
            loading(self._file),
            *({"group": owner, "statements": one} for owner, one in wanted),
        ]
        job = solution_job(asked, ASKING_SECONDS, self._file)
        job = replace(job, trials=((),), most_steps=ASKING_STEPS)
        (results, _), *_ = self._executor.run(job).results or [(None, None)]
        maker, cases = CaseMaker(self._file, self._dialect), list[ExampleCase | None]()
        for (owner, sources), result in zip_longest(wanted, (results or [])[1:]):
            seen = [Observed(*one) for one in result or ()]
            try:
                is_answered = seen and not any(one.raised for one in seen)
                cases.append(maker.answered(owner, sources, seen) if is_answered else None)
            except NotPlain:
                cases.append(None)
        return cases

    def _calls(self, case: Case) -> bool:
        calls = calls_in(ast.parse("\n".join(_own(case).sources)))
        return not self.functions or any(name in self.functions for name, _ in calls)

    def _to_run(self, case: Case, dialect: PythonDialect, calls: dict[str, str]) -> dict[str, Any]:
        """Return a case as child/examples.py takes it."""
        own = _own(case)
        reaches = [bool(used_names(ast.parse(one)) & self.functions.keys()) for one in own.sources]
        return {
            "group": own.group,
            "statements": [dialect.to_run(one, calls) for one in own.sources],
            "set_up": reaches.index(True) if any(reaches) else 0,
        } | ({} if own.made is None else {"made": own.made, "packed": own.packed})

    def _row(self, case: ExampleCase, seen: list[Observed]) -> Row:
        """Judge each statement in turn, up to the first that is wrong."""
        lines, nothing, got = case.call.split("\n"), self.spelling.nothing, {}
        for at, (expected, observed) in enumerate(zip(case.expectations, seen, strict=True)):
            statement, is_last = expected.statement, at + 1 == len(seen)
            if observed.raised and not statement.raises:
                return self.stopped(case, Ending(*observed.ending), 0)
            blank = "" if expected.counts_printing and not statement.value else nothing
            got = cell(expected.printed(observed), observed.text, observed.raised, blank)
            call = one_line(lines[at] if not is_last and len(lines) == len(seen) else case.call)
            if complaint := complaint_about(expected, observed, call, nothing):
                earlier = [*filter(self._calls, self.with_set_up(case))]
                if earlier and earlier[-1] is not case:
                    after = say("case.after", call=one_line(earlier[-1].call))
                    complaint = replace(complaint, phrases=[after, *complaint.phrases])
                gave_none = (statement.value and not observed.text) or observed.outside == "None\n"
                only_prints = bool(gave_none) and observed.printed != observed.outside
                return Row(
                    case,
                    got,
                    complaint,
                    observed.value[0],
                    expected.value and expected.value[0],
                    only_prints,
                    may_be_accepted=is_last and not only_prints and expected.may_accept(observed),
                )
        return Row(case, got)


def _source_of(value: Any) -> str:
    if isinstance(value, Written):
        return value.name or f"{THAW}({value.objects!r})"
    if isinstance(value, list | tuple):
        entries = ", ".join(map(_source_of, value))
        return f"[{entries}]" if isinstance(value, list) else f"({entries}{',' * bool(entries)})"
    return repr(value)


def _unchecked(row: Row) -> Row:
    phrase = say("case.cannot-check", call=one_line(row.case.call), got=row.got.get("gives", ""))
    return replace(row, failure=Verdict("unknown", [phrase], reason="unchecked"))


def _own(case: Case) -> ExampleCase:
    assert isinstance(case, ExampleCase)
    return case
