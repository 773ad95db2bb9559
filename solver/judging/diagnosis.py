"""Why a verdict is not `correct`: the line to change, the step where that tells, and a fix."""

from dataclasses import dataclass

from ..aliases import Json
from ..languages.edit import changed_lines
from ..phrases import Phrase, plain, say
from .judge import Judge
from .parting import parting
from .verdict import Verdict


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


def diagnose(judge: Judge, verdict: Verdict) -> Diagnosis | None:
    if verdict.verdict in ("correct", "unknown") or (verdict.reason or "").startswith("require"):
        return None
    guess, before = judge.suspect(verdict), judge.script.text
    if fix := judge.find_fix(verdict, guess.line if guess else 0):
        kind, line, after = fix.edit.kind, fix.edit.line, fix.edit.applied_to(before)
        wrong, right = judge.failing_run(verdict), judge.failing_run(verdict, fix.script)
        step, what = parting(wrong, right) or (verdict.step, None)
        missing = all(sign == "+" for sign, _, _ in changed_lines(before, after))
        place = say("mistake.after" if missing else "mistake.at", line=line)
        phrases = [say(f"mistake.{kind}"), *filter(None, [what]), place]
        return Diagnosis(kind, line, step, phrases, before, after)
    if not guess:
        return None
    if guess.sure:
        phrases = [say(f"mistake.{guess.kind}"), say("mistake.at", line=guess.line)]
        return Diagnosis(guess.kind, guess.line, verdict.step, phrases)
    step = verdict.step or judge.failing_run(verdict).steps
    return Diagnosis("unsure", guess.line, step, [say("mistake.unsure", line=guess.line)])
