"""The judge of a problem's function, which goes by what the function returns."""

import threading
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from ..languages.edit import Text
from ..phrases import say
from ..problems.case import Case
from ..problems.catalog import Entry
from ..problems.problem import Arguments, Outcome
from ..tracing.run import Run
from ..tracing.runner import Job
from ..tracing.script import Script
from ..tracing.trace import Trace
from ..words import ending_phrases
from .cases import CaseCheck, cases_job, seeded_cases
from .judge import BRISK_SECONDS, COMPARED_SECONDS, COMPARED_STEPS, Judge, View
from .mending.guard import may_edit
from .mending.search import Fix, Screen, find_fix
from .recursing import has_recursed
from .submission import Submission, find_submission
from .suspects import Suspect, suspect
from .verdict import Verdict, ended, required

STEPS_FOR_A_CASE, STEPS_FOR_SOME = 15_000, 150_000  # for each edited copy
SOME = 10  # cases


@dataclass(eq=False)
class ByCases(Judge):
    entry: Entry
    input: Arguments | None = None  # a case of the user's own, which is judged and shown
    require: Collection[str] = ()
    calls_itself: bool = False  # the file runs that input by itself
    _checked: tuple[Verdict, Submission | None] | None = field(default=None, init=False)
    _lock: threading.Lock = field(default_factory=threading.Lock, init=False)

    def verdict(self, view: View | None = None) -> Verdict:
        return self._check()[0]

    def show(self, view: View) -> Run:
        """The run is of the input that was named, else of the case that fails, else the usual."""
        usual = self.input or self.entry.problem.read(self.entry.texts["input"])
        if self.calls_itself:
            job = Job(self.script.path, self.script.text, self.seconds)
            trace = self.executor.whole(self.script, job)
            return Case(self.entry, usual).draw(self.script, trace, view.board, view.transpose)
        verdict, submission = self._check()
        cases = verdict.cases if verdict.cases and (view.failing or not self.input) else (usual,)
        job = self._job(submission, cases)
        trace = self.executor.whole(submission.script if submission else self.script, job)
        run = Case(self.entry, cases[-1]).draw(self.script, trace, view.board, view.transpose)
        started = say("launch.call", call=job.call) if trace.began else None
        return replace(run, started=started, is_judged=verdict.cases in ((), cases))

    def suspect(self, verdict: Verdict) -> Suspect | None:
        submission = self._check()[1]
        return suspect(submission.script if submission else self.script, verdict)

    def find_fix(self, verdict: Verdict, near: int) -> Fix | None:
        submission = self._check()[1]
        if not submission or not verdict.cases or not may_edit(submission.script):
            return None
        cases = seeded_cases(self.entry.problem)
        is_late = verdict.cases[-1] not in cases[:SOME]
        some = cases[: min(SOME, len(cases) - 2)]
        screens = [
            self._screen(
                submission, verdict.cases, STEPS_FOR_SOME if is_late else STEPS_FOR_A_CASE
            ),
            self._screen(submission, some + some[-1:], STEPS_FOR_SOME),
        ]

        def is_correct(mended: Script) -> bool:
            brisk = replace(self, script=mended, seconds=min(self.seconds, BRISK_SECONDS))
            return brisk.verdict().verdict == "correct"

        return find_fix(submission.script, screens, is_correct, self.executor.run, near)

    def failing_run(self, verdict: Verdict, mended: Script | None = None) -> Trace:
        submission = self._check()[1]
        if submission and mended:
            submission = replace(submission, script=mended)
        job = self._job(submission, verdict.cases)
        seconds = min(self.seconds, COMPARED_SECONDS)
        return self.executor.run(replace(job, seconds=seconds, most_steps=COMPARED_STEPS))

    def _check(self) -> tuple[Verdict, Submission | None]:
        with self._lock:
            self._checked = self._checked or self._check_anew()
            return self._checked

    def _check_anew(self) -> tuple[Verdict, Submission | None]:
        script, problem = self.script, self.entry.problem
        submission = find_submission(script, problem.function)
        if not submission and script.problem:
            return ended(script.problem, ending_phrases(script.problem, self.seconds)), None
        if not submission:
            name = script.language.function_name(problem.function)
            if any(one.name == name for one in Text(script).functions):
                return Verdict("unknown", [say("case.nested", name=name)], reason="undefined"), None
            wanted = f"{name}({problem.parameters})"
            return Verdict(
                "unknown", [say("case.undefined", call=wanted)], reason="undefined"
            ), None
        check = CaseCheck(submission, problem, self.executor, self.seconds)
        verdict = check.verdict([*seeded_cases(problem), *filter(None, [self.input])])
        if verdict.verdict == "correct" and "recursion" in self.require:
            has = {"all": True, "recursion": self._recurses(check.submission)}
            verdict = required(verdict, self.require, has)
        return verdict, check.submission

    def _recurses(self, submission: Submission) -> bool:
        """Return whether a function of the student's calls itself on the way to an answer."""
        if submission.reaches_recursive_helper():
            return True
        problem = self.entry.problem
        usual, largest = problem.read(self.entry.texts["input"]), seeded_cases(problem)[-1]
        cold = submission.without_trials()
        return any(
            has_recursed(one.script.tree, self.executor.brief(one.script, self._job(one, [case])))
            for one, case in ((cold, usual), (cold, largest), (submission, usual))
        )

    def _job(self, submission: Submission | None, cases: Sequence[Arguments]) -> Job:
        """Return the job that traces the function on each case in turn."""
        script = submission.script if submission else self.script
        job = Job(script.path, script.text, self.seconds)
        if not submission or not cases:
            return job
        calls = [self.entry.problem.call(one, submission.call) for one in cases]
        call = calls[0] if len(calls) == 1 else f"[{', '.join(calls)}]"
        return replace(job, call=call, line=submission.line)

    def _screen(self, submission: Submission, cases: Sequence[Arguments], steps: int) -> Screen:
        problem, rounds = self.entry.problem, self.script.language.rounds_integers

        def passes(results: Any) -> bool:
            pairs = zip(cases, results, strict=True)
            return not any(problem.flaw(case, Outcome(*one), rounds) for case, one in pairs)

        return Screen(replace(cases_job(submission, [*cases], 0), most_steps=steps), passes)
