"""Diagnoses a wrong program: the line to change, the step that shows the mistake, and a fix."""

import ast
from dataclasses import dataclass, field, replace

from ..aliases import Json
from ..languages.edit import Text, carried_over, changed_lines, with_neighbours
from ..languages.syntax import calls_in
from ..phrases import Phrase, plain, say
from ..tracing.trace import Trace
from .classics import classic_slips
from .divergence import first_divergence
from .judge import Judge
from .repair.search import Fix
from .suspects import Suspect
from .verdict import Verdict
from .wrong_call import WrongCall


@dataclass(frozen=True)
class Diagnosis:
    kind: str
    line: int  # 0 where none can be named
    step: int | None
    phrases: list[Phrase]
    before: str = ""  # the program's text
    after: str | None = None  # the repaired text, which has passed
    marks: dict[int, str] = field(default_factory=dict)  # see WrongCall.marks

    @property
    def changes(self) -> list[tuple[str, int, str]]:
        return changed_lines(self.before, self.after) if self.after else []

    @property
    def context(self) -> list[tuple[str, int, str]]:
        return with_neighbours(self.before, self.after) if self.after else []

    def public(self, language: str = "en", with_fix: bool = False) -> Json:
        found: Json = {
            "cause": self.kind,
            **({"cause_line": self.line} if self.line else {}),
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


def diagnose(judge: Judge, verdict: Verdict) -> Diagnosis | None:
    if verdict.verdict in ("correct", "unknown") or (verdict.reason or "").startswith("require"):
        return None
    if judge.script.problem:
        guess = judge.suspect(verdict, ())
        return _of_suspect(guess, verdict.step, []) if guess else None
    run = judge.failing_run(verdict)
    call = judge.wrong_call(verdict, run)
    ran = call.lines if call else run.lines_run()
    slips = [slip for slip in classic_slips(Text(judge.script), run, verdict) if slip.line in ran]
    guess = judge.suspect(verdict, ran)
    near = ran if call else [guess.line] if guess else []
    fix, is_cut_short = judge.find_fix(verdict, near)
    if fix:
        found = _of_fix(judge, verdict, fix, run, call, slips)
    elif sure := [slip for slip in (*slips, guess) if slip and slip.sure]:
        found = _of_suspect(
            sure[0], call.step if call else verdict.step, call.phrases if call else []
        )
    elif call and call.kind:
        found = _of_suspect(Suspect(call.kind, call.line, True), call.step, call.phrases)
    elif call and not call.has_helpers:
        line = call.line or next(reversed(call.lines), 0)
        found = Diagnosis(
            "unsure",
            line,
            call.step,
            [*call.phrases, say("mistake.begin", line=line)] if line else call.phrases,
        )
    elif guess:
        step = verdict.step or run.steps
        found = Diagnosis("unsure", guess.line, step, [say("mistake.unsure", line=guess.line)])
    elif not verdict.cases:
        return None
    else:
        found = Diagnosis("unsure", 0, verdict.step or run.steps, [say("mistake.nowhere")])
    phrases = [*found.phrases, say("mistake.cut-short")] if is_cut_short else found.phrases
    return replace(found, phrases=phrases, marks=call.marks if call else {})


def _of_suspect(suspect: Suspect, step: int | None, more: list[Phrase]) -> Diagnosis:
    phrases = [say(f"mistake.{suspect.kind}"), *more, say("mistake.at", line=suspect.line)]
    return Diagnosis(suspect.kind, suspect.line, step, phrases)


def _of_fix(
    judge: Judge,
    verdict: Verdict,
    fix: Fix,
    run: Trace,
    call: WrongCall | None,
    slips: list[Suspect],
) -> Diagnosis:
    before = judge.script.text
    after = carried_over(fix.base, fix.script.text, before)
    changes = changed_lines(before, after)
    lines = [line for _, line, _ in changes]
    # Of several edits, the one to begin with is the last that the failing call came to.
    crash = [verdict.line] if verdict.verdict == "crashed" else []
    ran = [*(call.lines if call else run.lines_run()), *crash]
    order = {line: at for at, line in enumerate(ran)}
    edit = max(fix.edits, key=lambda slip: order.get(slip.line, -1))
    kind, line = (
        edit.kind,
        edit.line if len(fix.edits) == 1 else min(lines, key=lambda line: abs(line - edit.line)),
    )
    if kind in ("call", "value"):
        kind = "call" if _changes_a_call(Text(judge.script), Text(fix.script), line) else "value"
    if kind == "loop" and not _is_in_loop(Text(judge.script), line):
        kind = "early"
    if slip := next((slip for slip in slips if slip.line in lines or slip.kind == "global"), None):
        kind, line = slip.kind, slip.line if slip.line in lines else line
    if call and not call.has_helpers:
        step, told = call.step, call.phrases
        kind = call.kind if call.line in lines and call.kind and not slip else kind
    else:
        parted = first_divergence(run, judge.failing_run(verdict, fix.script))
        step, told = (parted[0], [parted[1]]) if parted else (verdict.step or run.steps, [])
    is_missing = all(sign == "+" for sign, at, _ in changes if at == line)
    phrases = [
        say(f"mistake.{kind}"),
        *told,
        say("mistake.after" if is_missing else "mistake.at", line=line),
    ]
    if len(fix.edits) > 1 and len({*lines}) > 1:
        phrases.append(say("mistake.more"))
    return Diagnosis(kind, line, step, phrases, before, after)


def _is_in_loop(text: Text, line: int) -> bool:
    loops = (node for node in ast.walk(text.tree) if isinstance(node, ast.For | ast.While))
    return any(loop.lineno <= line <= (loop.end_lineno or 0) for loop in loops)


def _changes_a_call(before: Text, after: Text, line: int) -> bool:
    """Return whether the fix changes the arguments of a recursive call on this line."""
    old, new = (
        [
            (call.lineno, text.of(call))
            for name, call in calls_in(text.tree)
            if name in text.recursive
        ]
        for text in (before, after)
    )
    kept = {written for _, written in new}
    return len(old) == len(new) and any(at == line and written not in kept for at, written in old)
