"""What Write offers to start from: each problem's exercise, and the programs of Find the bug."""

import re
import tomllib
from functools import cache
from pathlib import Path

from ..aliases import Json
from ..languages import LANGUAGES
from ..problems import catalog
from .bugs import every_bug


@cache
def exercises() -> dict[str, Json]:
    """By problem: its words, and for each language a `function`, `starter` and `solution`."""
    return {name: _read(entry) for name, entry in catalog.problems().items()}


@cache
def repairs() -> dict[str, Json]:
    """The bugs by their number, with what each `prints` once mended, but for the queens'."""
    return {
        number: {name: bug.get(name) for name in ("title", "code", "problem", "input", "prints")}
        for number, bug in every_bug().items()
    }


def _read(entry: catalog.Entry) -> Json:
    file = Path(catalog.__file__).parent / entry.folder / "exercise.toml"
    own = tomllib.loads(file.read_text("utf-8"))
    own["python"]["solution"] = entry.variant(None)[1]["code"]
    problem = entry.problem
    exercise = {name: entry.texts[name] for name in ("title", "statement", "input", "asks")}
    for name, language in LANGUAGES.items():
        exercise[name] = {
            "function": f"{language.function_name(problem.function)}({problem.parameters})",
            "solution": own[name]["solution"],
            "starter": {
                spoken: _with_hints(
                    own[name]["starter"], language.comment, [one[spoken] for one in own["hints"]]
                )
                for spoken in ("en", "zh")
            },
        }
    return exercise | {"returns": own["returns"]}


def _with_hints(starter: str, sign: str, hints: list[str]) -> str:
    def comments(found: re.Match[str]) -> str:
        return "\n".join(f"{found[1]}{sign} {hint}" for hint in hints)

    return re.sub(r"( *)\{hints\}", comments, starter)
