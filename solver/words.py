"""What is said about a program, in both languages. The texts are in words.toml."""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import NamedTuple

from .problems.queens.sized_trace import SizedTrace
from .tracing import records


class Phrase(NamedTuple):
    """The values stay apart from the text, so that a user's words are never read as markup."""

    text: dict[str, str]
    values: dict[str, str | int]

    def plain(self, language: str) -> str:
        def fill(found: re.Match[str]) -> str:
            value = self.values[found[1]]
            if found[2] is not None:
                return found[2] if value == 1 else found[3]
            return f"{value:,}" if isinstance(value, int) else value

        text = self.text[language].replace("**", "").replace("`", "")
        return re.sub(r"\{(\w+)(?:\|([^|}]*)\|([^}]*))?\}", fill, text)


@cache
def texts() -> dict[str, dict[str, dict[str, str]]]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))


def say(key: str, **values: str | int) -> Phrase:
    group, _, name = key.partition(".")
    return Phrase(texts()[group][name], values)


def ending_of(trace: SizedTrace, with_cut: bool = True) -> list[Phrase]:
    cause, line, detail = trace.ending
    limits = {"megabytes": records.MOST_MEGABYTES, "characters": records.MOST_OUTPUT}
    phrases = [say(f"ending.{cause}", detail=detail, seconds=f"{trace.seconds:g}", **limits)]
    if line:
        phrases.append(say("ending.line", line=line))
    if cause == "time":
        phrases.append(say("ending.slow"))
    if trace.cut and with_cut:
        phrases.append(say("ending.cut", steps=trace.steps - 1))
    return phrases


def launch_of(trace: SizedTrace, about_queens: bool) -> Phrase | None:
    launch, n = trace.launch, trace.n or 0
    how: str = "call" if launch.call else launch.how
    if how == "fixed" and n != launch.own_n:
        how = "replaced"
    elif how == "unknown" or (how == "fixed" and not about_queens):
        return None
    call = re.sub(r"\bn\b(?!=)", str(n), launch.call)
    return say(f"launch.{how}", n=n, own=launch.own_n or 0, line=launch.line, call=call)
