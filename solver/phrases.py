"""A sentence in both languages, from static/locales/, with its values."""

import json
import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

LOCALES = Path(__file__).resolve().parent.parent / "static/locales"
PREFIX = "solver."  # of the keys that Python says; a page gets those texts with each reply


class Phrase(NamedTuple):
    """Holds a text and its values apart, so that a user's words are never read as markup."""

    text: dict[str, str]
    values: dict[str, str | int]

    def filled(self) -> dict[str, str]:
        """Return the phrase in each language, with its values filled in and its markup kept."""
        return {language: self._fill(text) for language, text in self.text.items()}

    def plain(self, language: str) -> str:
        return self._fill(self.text[language].replace("**", "").replace("`", ""))

    def _fill(self, text: str) -> str:
        def fill(found: re.Match[str]) -> str:
            value = self.values[found[1]]
            if found[2] is not None:
                return found[2] if value == 1 else found[3]
            return f"{value:,}" if isinstance(value, int) else value

        return re.sub(r"\{(\w+)(?:\|([^|}]*)\|([^}]*))?\}", fill, text)


def plain(phrases: list[Phrase], language: str) -> str:
    return (" " if language == "en" else "").join(phrase.plain(language) for phrase in phrases)


@cache
def texts() -> dict[str, dict[str, str]]:
    """Return the solver's texts in both languages, by their keys without the prefix."""
    english, chinese = (
        json.loads((LOCALES / f"{name}.json").read_bytes()) for name in ("en", "zh")
    )
    own = (key for key in english if key.startswith(PREFIX))
    return {key.removeprefix(PREFIX): {"en": english[key], "zh": chinese[key]} for key in own}


def say(key: str, **values: str | int) -> Phrase:
    return Phrase(texts()[key], values)
