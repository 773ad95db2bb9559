"""What is said about a run: how it began, and how it ended."""

import re
import unicodedata

from .phrases import Phrase, say
from .problems.queens.sized_trace import SizedTrace
from .tracing import records
from .tracing.spelling import PYTHON, Spelling

LOOKALIKES = dict(zip("“”‘’。、【】−–—×", "\"\"''.,[]---*", strict=True))


def ending_phrases(
    ending: records.Ending, seconds: float, spelling: Spelling = PYTHON, traced: bool = True
) -> list[Phrase]:
    cause, line, detail = ending
    limits = {"megabytes": records.MOST_MEGABYTES, "characters": records.MOST_OUTPUT}
    key = "misnamed" if cause == "language" and detail in ("Python", "JavaScript") else cause
    phrases = [
        say(f"ending.{key}", detail=detail, exit=spelling.exit, seconds=f"{seconds:g}", **limits)
    ]
    if cause == "syntax":
        phrases += _of_character(detail)
    if line:
        phrases.append(say("ending.line", line=line))
    if cause == "time":
        phrases.append(say("ending.slow" if traced else "ending.longer"))
    return phrases


def _of_character(complaint: str) -> list[Phrase]:
    """Names a character that a blog or a Chinese keyboard has put in place of a plain one."""
    found = re.search(r"character (?:'(\S)'|U\+(\w{4}))", complaint)
    letter = found and (found[1] or chr(int(found[2], 16)))
    if not letter or letter.isascii():
        return []
    plain = LOOKALIKES.get(letter) or unicodedata.normalize("NFKC", letter)
    key = "space" if plain == " " else "plain" if plain.isascii() else "foreign"
    name = f"U+{ord(letter):04X} {unicodedata.name(letter, '')}".strip()
    return [say(f"character.{key}", name=name, plain=plain)]


def ending_of(trace: SizedTrace) -> list[Phrase]:
    cut = [say("ending.cut", steps=trace.steps - 1)] if trace.cut else []
    return ending_phrases(trace.ending, trace.seconds, trace.spelling) + cut


def launch_of(trace: SizedTrace, about_queens: bool) -> Phrase | None:
    launch, n = trace.launch, trace.n or 0
    how: str = "call" if launch.call else launch.how
    if how == "fixed" and n != launch.own_n:
        how = "replaced"
    elif how == "unknown" or (how == "fixed" and not about_queens):
        return None
    call = re.sub(r"\bn\b(?!=)", str(n), launch.call)
    return say(f"launch.{how}", n=n, own=launch.own_n or 0, line=launch.line, call=call)
