"""Formats a verdict as text for a terminal."""

from collections.abc import Iterator

from ..phrases import say
from .verdict import Verdict


def word_for(verdict: str, lang: str) -> str:
    return say(f"verdict.{verdict}").plain(lang)


def quoted(text: str, line: int | None) -> Iterator[str]:
    for code in text.split("\n")[line - 1 : line] if line else []:
        yield from ("", f"  {line} | {code.strip()}")


def verdict_lines(name: str, verdict: Verdict, text: str, lang: str, *, in_full: bool) -> list[str]:
    """Return the lines to print for a verdict on a program, whose source is `text`."""
    word = word_for(verdict.verdict, lang)
    heading = say("terminal.verdict", file=name, verdict=word, message=verdict.message(lang))
    lines = [heading.plain(lang), *(_evidence(verdict, text, lang) if in_full else ())]
    return [printable(line) + "\n" for line in lines]


def _evidence(verdict: Verdict, text: str, lang: str) -> Iterator[str]:
    if verdict.step and verdict.n:
        yield from ("", say("terminal.place", step=verdict.step, n=verdict.n).plain(lang))
    yield from quoted(text, verdict.line)
    if verdict.n and verdict.queens is not None:
        yield ""
        for row in range(verdict.n):
            yield "  " + " ".join(".Q"[(row, col) in verdict.queens] for col in range(verdict.n))


def printable(text: str) -> str:
    """Return text without control characters, which could steer the terminal or break a line."""
    return "".join(letter if letter.isprintable() else " " for letter in text)
