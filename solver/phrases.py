"""A sentence in both languages, from words.toml, with its values."""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import NamedTuple


class Phrase(NamedTuple):
    """Holds a text and its values apart, so that a user's words are never read as markup."""

    text: dict[str, str]
    values: dict[str, str | int]

    def filled(self) -> dict[str, str]:
        """Return its text in each language, with the values in it and the markup kept."""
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
    return (" " if language == "en" else "").join(one.plain(language) for one in phrases)


@cache
def texts() -> dict[str, dict[str, dict[str, str]]]:
    return tomllib.loads(Path(__file__).with_name("words.toml").read_text("utf-8"))


def say(key: str, **values: str | int) -> Phrase:
    group, _, name = key.partition(".")
    return Phrase(texts()[group][name], values)
