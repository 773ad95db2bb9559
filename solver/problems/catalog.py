"""Finds the problems: each folder here that has a problem.toml."""

import importlib
import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from ..aliases import Json
from ..errors import BadRequest
from .problem import Problem


@dataclass(frozen=True)
class Entry:
    name: str
    texts: Json  # all of its problem.toml
    folder: str

    @property
    def problem(self) -> Problem:
        found: Problem = importlib.import_module(f".{self.folder}.rules", __package__).PROBLEM
        return found

    def variant(self, name: str | None) -> tuple[str, Json]:
        """The first, unless one is named."""
        variants = self.texts["variant"]
        name = name or next(iter(variants))
        if name not in variants:
            raise BadRequest(f"variant must be one of {', '.join(variants)}")
        return name, variants[name]


@cache
def problems() -> dict[str, Entry]:
    """In the order of the course."""
    entries = [
        Entry(
            file.parent.name.replace("_", "-"),
            tomllib.loads(file.read_text("utf-8")),
            file.parent.name,
        )
        for file in Path(__file__).parent.glob("*/problem.toml")
    ]
    return {entry.name: entry for entry in sorted(entries, key=lambda entry: entry.texts["order"])}


@cache
def texts() -> dict[str, Json]:
    """What a page says of each problem, without its code."""
    return {
        name: entry.texts
        | {"variant": {key: _about(one) for key, one in entry.texts["variant"].items()}}
        for name, entry in problems().items()
    }


def _about(variant: Json) -> Json:
    """One with a function or a limit of its own would not pass as the problem's exercise."""
    return {"title": variant["title"], "judged": not {"function", "most"} & variant.keys()}


def find(name: str) -> Entry:
    if name not in problems():
        raise BadRequest(f"problem must be one of {', '.join(problems())}")
    return problems()[name]
