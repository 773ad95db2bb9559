"""Why a verdict is not `correct`: the line to change, the step where that tells, and a fix."""

import ast
from collections.abc import Callable
from dataclasses import dataclass, replace

from ..judging.cases import find_function, seeded_cases
from ..judging.mending import screens
from ..judging.mending.edit import Text, changed_lines
from ..judging.mending.search import Fix, find_fix
from ..judging.parting import parting
from ..judging.suspects import suspect
from ..judging.verdict import Verdict
from ..messages import Json
from ..phrases import Phrase, plain, say
from ..problems import catalog
from ..problems.queens.launch import plan
from ..problems.queens.sized_trace import job_at
from ..tracing.runner import Job
from ..tracing.script import Script
from ..tracing.trace import Trace
from .study import Options, judge, launch_of

COMPARED_STEPS = 30_000


@dataclass(frozen=True)
class Diagnosis:
    kind: str
    line: int
    step: int | None
    phrases: list[Phrase]
    before: str = ""  # the program's text,
    after: str | None = None  # and the mended one, which has passed

    @property
    def changes(self) -> list[tuple[str, int, str]]:
        return changed_lines(self.before, self.after) if self.after else []

    def public(self, language: str = "en", with_fix: bool = False) -> Json:
        found: Json = {
            "cause": self.kind,
            "cause_line": self.line,
            "cause_message": plain(self.phrases, language),
        }
        if self.step:
            found["cause_step"] = self.step
        if with_fix and self.after:
            found["fix"] = {
                "lines": sorted({line for _, line, _ in self.changes}),
                "source": self.after,
            }
        return found


def diagnose(
    script: Script,
    options: Options,
    verdict: Verdict,
    cancelled: Callable[[], bool] = lambda: False,
) -> Diagnosis | None:
    if verdict.verdict in ("correct", "unknown") or (verdict.reason or "").startswith("require"):
        return None

    def run(job: Job) -> Trace:
        return options.runner(job, cancelled)

    guess = suspect(script, verdict)
    fix = (
        None
        if script.problem
        else _search(script, options, verdict, run, guess.line if guess else 0)
    )
    if fix:
        kind, line = fix.edit.kind, fix.edit.line
        wrong, right = (run(_failing_job(one, options, verdict)) for one in (script, fix.script))
        step, what = parting(wrong, right) or (verdict.step, None)
        missing = all(sign == "+" for sign, _, _ in changed_lines(script.text, fix.script.text))
        place = say("mistake.after" if missing else "mistake.at", line=line)
        phrases = [say(f"mistake.{kind}"), *filter(None, [what]), place]
        return Diagnosis(kind, line, step, phrases, script.text, fix.script.text)
    if not guess:
        return None
    if guess.sure:
        phrases = [say(f"mistake.{guess.kind}"), say("mistake.at", line=guess.line)]
        return Diagnosis(guess.kind, guess.line, verdict.step, phrases)
    step = verdict.step or run(_failing_job(script, options, verdict)).steps
    return Diagnosis("unsure", guess.line, step, [say("mistake.unsure", line=guess.line)])


def _failing_job(script: Script, options: Options, verdict: Verdict) -> Job:
    """The run that `watch` shows."""
    if options.problem:
        entry = catalog.find(options.problem)
        launch, n = launch_of(script, entry, verdict.cases), None
    else:
        launch, n = plan(script.tree, options.call, script.text), verdict.n
    return replace(job_at(script, launch, n, min(options.seconds, 1.0)), most_steps=COMPARED_STEPS)


def _search(
    script: Script, options: Options, verdict: Verdict, run: Callable[[Job], Trace], near: int
) -> Fix | None:
    brisk = replace(options, seconds=min(options.seconds, 1.5))
    if options.problem:
        problem = catalog.find(options.problem).problem
        function = find_function(script.tree, problem)
        if not function or not verdict.cases:
            return None
        cases = seeded_cases(problem)
        quick = screens.of_problem(script, problem, function.name, verdict.cases, cases)
        return find_fix(
            script, quick, lambda mended: judge(mended, brisk).verdict == "correct", run, near
        )
    if not verdict.n:
        return None
    launch = plan(script.tree, options.call, script.text)
    resizes = launch.takes_n or launch.literal
    # Edits are chosen on small boards, and confirmed on those of the check and on a larger one.
    sizes = sorted({min(verdict.n, 6), 5}) if resizes else [verdict.n]
    aim = "one" if _stops_at_first(script) and "all" not in options.require else "all"
    checks = [replace(brisk, require=options.require | ({"all"} if aim == "all" else set()))]
    checks += [replace(checks[0], n=7)] if resizes else []

    def is_correct(mended: Script) -> bool:
        return all(judge(mended, one).verdict == "correct" for one in checks)

    return find_fix(script, screens.of_queens(script, launch, sizes, aim), is_correct, run, near)


def _stops_at_first(script: Script) -> bool:
    """Whether its base case passes up True or the board, and not a count or a list of boards."""
    text = Text(script)
    values = [
        node.value
        for search in text.functions
        if search.name in text.recursive
        for test in search.body
        if isinstance(test, ast.If) and not text.recurses(test)
        for node in test.body
        if isinstance(node, ast.Return) and node.value
    ]
    return any(isinstance(one, ast.Name) or ast.unparse(one) == "True" for one in values)
