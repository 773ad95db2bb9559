"""What is said about a run: how it began, and how it ended."""

import re

from .phrases import Phrase, say
from .problems.queens.sized_trace import SizedTrace
from .tracing import records


def ending_phrases(ending: records.Ending, seconds: float, traced: bool = True) -> list[Phrase]:
    cause, line, detail = ending
    limits = {"megabytes": records.MOST_MEGABYTES, "characters": records.MOST_OUTPUT}
    phrases = [say(f"ending.{cause}", detail=detail, seconds=f"{seconds:g}", **limits)]
    if line:
        phrases.append(say("ending.line", line=line))
    if cause == "time":
        phrases.append(say("ending.slow" if traced else "ending.longer"))
    return phrases


def ending_of(trace: SizedTrace) -> list[Phrase]:
    cut = [say("ending.cut", steps=trace.steps - 1)] if trace.cut else []
    return ending_phrases(trace.ending, trace.seconds) + cut


def launch_of(trace: SizedTrace, about_queens: bool) -> Phrase | None:
    launch, n = trace.launch, trace.n or 0
    how: str = "call" if launch.call else launch.how
    if how == "fixed" and n != launch.own_n:
        how = "replaced"
    elif how == "unknown" or (how == "fixed" and not about_queens):
        return None
    call = re.sub(r"\bn\b(?!=)", str(n), launch.call)
    return say(f"launch.{how}", n=n, own=launch.own_n or 0, line=launch.line, call=call)
