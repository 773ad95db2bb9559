"""Runs the cases of a problem that has a folder: calls with plain arguments, each made twice."""

import json
from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import Any

from ...aliases import Arguments
from ...ending import Ending
from ...errors import BadRequest
from ...languages.language import Language
from ...languages.spelling import UNDEFINED, clipped
from ...phrases import Phrase, say
from ...problems.case import Case
from ...problems.problem import Outcome, Problem
from ...tracing.runner import Job
from ..submission import Submission
from ..verdict import Verdict
from .suite import LONGEST_SHOWN, Called, Row, Suite

SEED = 1
USUAL_EXAMPLES = 3  # the first cases, unless the exercise names its examples


class CallSuite(Suite):
    def __init__(
        self, problem: Problem, language: Language, name: str = "", extra: Arguments | None = None
    ) -> None:
        """Make the cases.

        `name` is the student's name for the function, and `extra` a case of theirs.
        """
        self._problem, self._rounds = problem, language.rounds_integers
        self._name = name or language.function_name(problem.function)
        self.spelling = language.spelling
        self.functions = {problem.function: tuple(problem.parameters.split(", "))}
        every = [*problem.cases(Random(SEED)), *filter(None, [extra])]
        texts = [*map(problem.write, every)]
        named = (problem.exercise or {}).get("examples", texts[:USUAL_EXAMPLES])
        shown = {*map(texts.index, named), *[len(every) - 1] * bool(extra)}
        self._answers = {json.dumps(one): problem.answer(*one) for one in every}
        self.cases = [self._case(at, one, at in shown) for at, one in enumerate(every)]

    def typed(self, given: Arguments) -> Case:
        known = (one for one in self.cases if one.input == given)
        return next(known, None) or Case(
            -1, self._problem.call(given, self._name), {}, given, False, given
        )

    def job(self, submission: Submission, cases: Sequence[Case], seconds: float) -> Job:
        script = submission.script
        texts = tuple(json.dumps(one.arguments) for one in cases for _ in range(2))
        return Job(script.path, script.text, seconds, call=submission.call, cases=texts)

    def traced_job(self, submission: Submission, cases: Sequence[Case], seconds: float) -> Job:
        calls = [self._problem.call(one.input, submission.call) for one in cases]
        call = calls[0] if len(calls) == 1 else f"[{', '.join(calls)}]"
        script = submission.script
        return Job(script.path, script.text, seconds, call=call, line=submission.line)

    def rows(self, cases: Sequence[Case], results: Sequence[Any], quick: bool = False) -> list[Row]:
        rows = []
        for at, case in enumerate(cases):
            first, *again = results[2 * at : 2 * at + 2] or [None]
            row = first and self._row(case, first)
            if not row or not (row.failure or again):
                break
            if not row.failure and again != [first]:
                row = replace(self._row(case, again[0]), on_repeat=True)
            rows.append(row)
        return rows

    def input_of(self, case: Case) -> str:
        return self._problem.write(case.input)

    def reordered(self, case: Case, order: Sequence[int]) -> Case:
        return replace(case, arguments=tuple(case.input[at] for at in order))

    def praise(self, submission: Submission) -> list[Phrase]:
        return [say("case.correct", count=len(self.cases), name=submission.call)]

    def judge_calls(self, calls: Sequence[Called]) -> list[Row | None]:
        return [
            self._row(case, (_as_lists(one.value), [*case.input], False, None))
            if (case := self._asked(one))
            else None
            for one in calls
        ]

    def _asked(self, call: Called) -> Case | None:
        """Return the case of a call, if its arguments are an input that the problem allows."""
        problem, given = self._problem, tuple(_as_lists(call.arguments))
        if call.value is True:  # it may have answered in its argument
            return None
        try:
            allowed = problem.read(problem.write(given))
        except (BadRequest, TypeError, ValueError, IndexError):
            return None
        # A problem may take only some arguments as its input: Hanoi's pegs are always A, C and B.
        pairs = zip(allowed, given, strict=False)
        if len(allowed) != len(given) or not all(
            one == other or (isinstance(one, str) and isinstance(other, str))
            for one, other in pairs
        ):
            return None
        self._answers[json.dumps(given)] = problem.answer(*given)
        return self._case(-1, given, False)

    def _case(self, number: int, given: Arguments, is_example: bool) -> Case:
        expected = {"gives": self._shown(self._answers[json.dumps(given)])}
        return Case(
            number, self._problem.call(given, self._name), expected, given, is_example, given
        )

    def _shown(self, value: Any) -> str:
        return clipped(self.spelling.brief(value), LONGEST_SHOWN)

    def _row(self, case: Case, result: Sequence[Any]) -> Row:
        value, arguments, has_printed, ending = result
        if ending:
            return self.stopped(case, Ending(*ending), 0)
        right, outcome = self._answers[json.dumps(case.input)], Outcome(value, arguments)
        expected, got = case.expected["gives"], self._shown(value)
        flaw = self._problem.flaw(case.input, outcome, right, self._rounds)
        if not flaw:
            return Row(case, {"gives": got})
        key = "case.gives" if self._problem.judge is None or right is None else "case.gives-one"
        phrases = [say(key, call=case.call, got=got, expected=expected)]
        if value is True and arguments != [*case.input]:
            phrases.append(say("case.left", grid=self._shown(arguments[0])))
        if flaw.kind != "differs":
            phrases.append(say(f"case.{flaw.kind}", entry=self._shown(flaw.entry)))
        failure = Verdict(
            "wrong", phrases, reason=flaw.kind, details={"expected": expected, "got": got}
        )
        only_prints = has_printed and value in (None, UNDEFINED)
        return Row(case, {"gives": got}, failure, value, right, only_prints)


def _as_lists(value: Any) -> Any:
    return [*map(_as_lists, value)] if isinstance(value, list | tuple | set) else value
