"""The lessons: one TOML file each, named `<number>-<address>.toml`. See docs/teaching.md."""

import tomllib
from functools import cache
from pathlib import Path

from ..messages import Json

FOLDER = Path(__file__).parent / "lessons"
USUAL: Json = {"algorithm": "marking", "n": 4, "panes": [], "labels": "data"}


@cache
def every_lesson() -> dict[str, Json]:
    """In their order, by the name in their address."""
    files = sorted(FOLDER.glob("*.toml"), key=lambda file: int(file.stem.partition("-")[0]))
    return {file.stem.partition("-")[2]: _read(file) for file in files}


def lessons() -> dict[str, Json]:
    """Those on the queens' searches."""
    return {name: one for name, one in every_lesson().items() if "problem" not in one}


def _read(file: Path) -> Json:
    """A page takes what it does not say from its lesson."""
    lesson = tomllib.loads(file.read_text("utf-8"))
    usual = {name: lesson.get(name, value) for name, value in USUAL.items()}
    usual |= {name: lesson[name] for name in ("problem", "input", "variant") if name in lesson}
    pages = [usual | page for page in lesson["page"]]
    for page in pages:
        if "question" in page:
            page["question"] = {"choices": [], "reveal": page["step"]} | page["question"]
    return lesson | {"page": pages}
