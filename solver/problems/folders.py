"""Reads the problems that come with Queenstep: each folder here that has a problem.toml."""

import importlib
import tomllib
from dataclasses import replace
from functools import cache
from pathlib import Path

from ..aliases import Json
from .problem import Problem

HERE = Path(__file__).parent


@cache
def folder_texts() -> dict[str, Json]:
    """Return each problem.toml by its problem's name, in the order of the course."""
    found = {
        file.parent.name.replace("_", "-"): _read(file) for file in HERE.glob("*/problem.toml")
    }
    return dict(sorted(found.items(), key=lambda pair: pair[1]["order"]))


@cache
def read_folder(name: str) -> Problem:
    """Return the problem in a folder. Its rules are imported only now, so no other's are loaded."""
    folder, texts = name.replace("-", "_"), folder_texts()[name]
    rules: Problem = importlib.import_module(f".{folder}.rules", __package__).PROBLEM
    exercise = _read(HERE / folder / "exercise.toml")
    exercise["python"]["solution"] = next(iter(texts["variant"].values()))["code"]
    exercise["hints"] = {
        spoken: [one[spoken] for one in exercise["hints"]] for spoken in ("en", "zh")
    }
    return replace(rules, name=name, texts=texts, exercise=exercise)


def _read(file: Path) -> Json:
    return tomllib.loads(file.read_text("utf-8"))
