"""A trace, with how its program was given n."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from ...phrases import Phrase, say
from ...tracing.script import Script
from ...tracing.trace import Trace


@dataclass(frozen=True)
class Launch:
    how: Literal["input", "argument", "call", "fixed", "unknown"]
    call: str = ""  # an expression in `n`
    line: int = 1  # of the function to call, or of the fixed size
    option: str = ""  # the name of the argument, if it has one
    own_n: int | None = None  # the size that the file, or the call, names
    literal: tuple[int, int] | None = None  # where, if nothing else in the file depends on it
    ignores_n: bool = False  # it was seen that what it is given is not its size
    typed: str = ""  # what the user gave a program that reads something else than n

    @property
    def takes_n(self) -> bool:
        """Return whether the program is meant for any n."""
        return self.how in ("input", "argument", "call") and not self.own_n

    def size(self, wanted: int | None, usual: int) -> int | None:
        if self.takes_n:
            return wanted or usual
        return (self.literal and wanted) or self.own_n

    def phrase(self, n: int | None) -> Phrase | None:
        """Return the sentence that says how a run got this n."""
        how: str = "own" if self.ignores_n else "call" if self.call else self.how
        if how == "fixed" and n != self.own_n:
            how = "replaced"
        elif how == "unknown":
            return None
        call = re.sub(r"\bn\b(?!=)", str(n), self.call)
        return say(f"launch.{how}", n=n or 0, own=self.own_n or 0, line=self.line, call=call)


@dataclass(eq=False, kw_only=True)
class SizedTrace(Trace):
    script: Script
    launch: Launch
    n: int | None

    @cached_property
    def searchers(self) -> frozenset[int]:
        """Return the recursive functions, except helpers that only serve another recursion."""
        around = self.recursions
        return frozenset(
            function
            for function, others in around.items()
            if all(function in around[other] for other in others & around.keys())
        )


def sized(trace: Trace, script: Script, launch: Launch, n: int | None) -> SizedTrace:
    return SizedTrace(**vars(trace), script=script, launch=launch, n=n)
