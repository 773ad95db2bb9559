"""Judges the repair of a bug, which must recurse and print one known output."""

from dataclasses import dataclass

from ..phrases import say
from ..problems.inputs import Input
from ..problems.problem import Problem
from ..replay.run import Run
from .judge import ViewOptions
from .unjudged import Unjudged
from .verdict import Verdict, required, stopped

LONGEST = 200  # characters that are compared


@dataclass(eq=False, kw_only=True)
class ByOutput(Unjudged):
    expected: str
    problem: Problem
    input: Input  # the input that the program runs by itself

    def verdict(self, view: ViewOptions | None = None) -> Verdict:
        trace = self.executor.whole(self.script, self.job)
        if trace.ending.cause != "done":
            return stopped(self.script, trace)
        got = " ".join("".join(piece.text for piece in trace.printed).split())[:LONGEST]
        if got != self.expected:
            phrases = [say("case.prints", got=got, expected=self.expected)]
            return Verdict("wrong", phrases, reason="output")
        verdict = Verdict("correct", [say("case.mended", got=got)])
        return required(verdict, ["recursion"], {"recursion": bool(trace.recursive)})

    def show(self, view: ViewOptions) -> Run:
        return self.problem.draw(
            self.script, self.executor.whole(self.script, self.job), self.input
        )
