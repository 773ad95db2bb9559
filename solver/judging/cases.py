"""Calls a submission on a problem's cases, from the smallest up, and finds the first that fails."""

import json
from dataclasses import dataclass, replace
from random import Random
from typing import Any

from ..phrases import Phrase, say
from ..problems.problem import Arguments, Flaw, Outcome, Problem
from ..tracing.executor import Executor
from ..tracing.runner import Job
from ..tracing.spelling import Spelling, clipped
from ..tracing.trace import Trace
from ..words import ending_phrases
from .submission import Submission
from .verdict import Verdict, ended

SEED = 1
HASTY_SECONDS = 1.0
MOST_LEFT_OUT = 8  # statements that stop the file one after another
LONGEST_SHOWN = 160  # characters of a value in a message


def seeded_cases(problem: Problem) -> list[Arguments]:
    return list(problem.cases(Random(SEED)))


def cases_job(submission: Submission, cases: list[Arguments], seconds: float) -> Job:
    script, texts = submission.script, tuple(map(json.dumps, cases))
    return Job(script.path, script.text, seconds, call=submission.call, cases=texts)


@dataclass
class CaseCheck:
    """One check of one submission. Afterwards, `submission` lacks what had to be left out."""

    submission: Submission
    problem: Problem
    executor: Executor
    seconds: float

    def verdict(self, cases: list[Arguments]) -> Verdict:
        verdict = self._verdict(cases)
        return replace(verdict, phrases=[*verdict.phrases, *self.submission.remarks])

    def _verdict(self, cases: list[Arguments]) -> Verdict:
        twice = [case for case in cases for _ in range(2)]
        # One that is wrong on a small case is often endless on a large one. That can wait.
        trace = self._run(twice, min(self.seconds, HASTY_SECONDS))
        failure = self._first_failure(twice, trace)
        if failure and failure[1].verdict == "timeout" and self.seconds > HASTY_SECONDS:
            trace = self._run(twice, self.seconds)
            failure = self._first_failure(twice, trace)
        if failure and failure[1].verdict == "wrong":
            trace, failure = self._without_trials(twice, trace, failure)
        if not failure:
            phrases = [say("case.correct", count=len(cases), name=self.submission.call)]
            return Verdict("correct", phrases, passed=len(cases), tried=len(cases))
        at, verdict = failure
        pairs = zip(cases, trace.results[::2], trace.results[1::2], strict=False)
        passed = sum(not any(self._flaw(case, one) for one in both) for case, *both in pairs)
        verdict, alone = replace(verdict, passed=passed, tried=len(cases)), [twice[at]]
        # A limit is shared by all the calls, so passing it says nothing of what they leave behind.
        may_be_state = at and (
            verdict.verdict == "wrong" or verdict.reason in ("exception", "recursion")
        )
        if may_be_state and not self._first_failure(alone, self._run(alone, self.seconds)):
            phrases = [*verdict.phrases, say("case.leftover", before=self._call(twice[at - 1]))]
            reason = "state-left" if verdict.verdict == "wrong" else verdict.reason
            return replace(
                verdict, phrases=phrases, reason=reason, cases=(twice[at - 1], twice[at])
            )
        return verdict

    def _without_trials(
        self, cases: list[Arguments], trace: Trace, failure: tuple[int, Verdict]
    ) -> tuple[Trace, tuple[int, Verdict] | None]:
        """Leave out the file's own calls of the function, if what they left behind made it fail."""
        bare = self.submission.without_trials()
        if bare.script.text == self.submission.script.text:
            return trace, failure
        job = cases_job(bare, cases, min(self.seconds, HASTY_SECONDS))
        again = self.executor.whole(bare.script, job)
        later = self._first_failure(cases, again)
        if later and (later[0] <= failure[0] or later[1].verdict != "wrong"):
            return trace, failure
        self.submission = bare
        return again, later

    def _run(self, cases: list[Arguments], seconds: float) -> Trace:
        """Run the cases, after leaving out each statement that keeps the file from loading."""
        for _ in range(MOST_LEFT_OUT):
            job = cases_job(self.submission, cases, seconds)
            trace = self.executor.whole(self.submission.script, job)
            if trace.began:
                break
            fewer = self.submission.without_cause_of(trace.ending, seconds < self.seconds)
            if not fewer:
                break
            self.submission = fewer
        return trace

    def _flaw(self, case: Arguments, result: tuple[Any, Any]) -> Flaw | None:
        rounds = self.submission.script.language.rounds_integers
        return self.problem.flaw(case, Outcome(*result), rounds)

    def _call(self, case: Arguments) -> str:
        return self.problem.call(case, self.submission.function)

    def _first_failure(self, cases: list[Arguments], trace: Trace) -> tuple[int, Verdict] | None:
        for at, (case, result) in enumerate(zip(cases, trace.results, strict=False)):
            # A second call that gives the same needs no second look.
            is_repeat = at and (case, result) == (cases[at - 1], trace.results[at - 1])
            if not is_repeat and (flaw := self._flaw(case, result)):
                problem = replace(self.problem, function=self.submission.function)
                return at, _wrong(problem, case, Outcome(*result), flaw, trace.spelling)
        at = len(trace.results)
        if at == len(cases):
            return None
        verdict = ended(trace.ending, ending_phrases(trace.ending, self.seconds, trace.spelling))
        if not trace.began:
            return at, verdict
        phrases = [say("case.during", call=self._call(cases[at])), *verdict.phrases]
        details = {"input": self.problem.write(cases[at])}
        return at, replace(verdict, phrases=phrases, cases=(cases[at],), details=details)


def _wrong(
    problem: Problem, case: Arguments, outcome: Outcome, flaw: Flaw, spelling: Spelling
) -> Verdict:
    def shown(value: Any) -> str:
        return clipped(spelling.brief(value), LONGEST_SHOWN)

    answer = problem.answer(*case)
    expected, got = shown(answer), shown(outcome.value)
    key = "case.gives" if problem.judge is None or answer is None else "case.gives-one"
    phrases: list[Phrase] = [say(key, call=problem.call(case), got=got, expected=expected)]
    if outcome.value is True and outcome.arguments != [*case]:
        phrases.append(say("case.left", grid=shown(outcome.arguments[0])))
    if flaw.kind != "differs":
        phrases.append(say(f"case.{flaw.kind}", entry=shown(flaw.entry)))
    details = {"input": problem.write(case), "expected": expected, "got": got}
    return Verdict("wrong", phrases, reason=flaw.kind, cases=(case,), details=details)
