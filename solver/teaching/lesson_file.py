"""Reads one lesson file into the form that the pages take. docs/teaching.md has the format."""

import difflib
import json
import re
import tomllib
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec

from .. import messages as m
from ..aliases import Json
from ..errors import BadRequest
from .views import Labels, Pane, check_address

MOST_BYTES = 500_000
USUAL: Json = {"algorithm": "marking", "n": 4, "panes": [], "labels": "data"}
INHERITED = (*USUAL, "problem", "input", "variant")

Count = Annotated[int, msgspec.Meta(ge=0)]
Words = str | dict[Literal["en", "zh"], str]


class _Question(msgspec.Struct, kw_only=True):
    form: Literal["choice", "value", "square", "squares"]
    prompt: Words
    right: int | str | list[tuple[Count, Count]]
    reason: Words = ""
    choices: list[int | str] = []
    reveal: Count = 0


class _Look(msgspec.Struct, kw_only=True):
    algorithm: str = ""
    n: int = 0
    problem: str = ""
    input: str | int = ""
    variant: str = ""
    panes: list[Pane] = []
    labels: Labels = "data"


class _Page(_Look, kw_only=True):
    step: Count = 0
    en: str = ""
    zh: str = ""
    points: str = ""
    ask: str = ""
    open: str = ""
    minute: Count = 0
    question: Json = {}


class _Lesson(_Look, kw_only=True):
    title: Words
    summary: Words = ""
    lecture: bool = False
    page: list[Json] = []


def read(file: Path) -> Json:
    """A page takes what it does not say from its lesson. Raises BadRequest, with the place."""
    lesson = _checked(_parse(file), _Lesson)
    if not lesson.get("page"):
        raise BadRequest("it has no [[page]]")
    usual = USUAL | {name: lesson[name] for name in INHERITED if name in lesson}
    pages = []
    for number, page in enumerate(lesson["page"], 1):
        try:
            pages.append(_page(_checked(page, _Page), usual))
        except BadRequest as error:
            raise BadRequest(f"page {number}: {error}") from None
    words = {name: _in_both(lesson.get(name, "")) for name in ("title", "summary")}
    return lesson | words | {"page": pages}


def _parse(file: Path) -> Json:
    try:
        if file.stat().st_size > MOST_BYTES:
            raise BadRequest(f"it is larger than the limit of {MOST_BYTES:,} bytes")
        data = file.read_bytes()
        # Notepad and PowerShell write a byte-order mark, in UTF-8 or UTF-16.
        return tomllib.loads(data.decode(json.detect_encoding(data)))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise BadRequest(f"line {line}: it is not UTF-8; save it as UTF-8") from None
    except tomllib.TOMLDecodeError as error:
        said = re.sub(r"(.*) \(at line (\d+), (column \d+)\)", r"line \2, \3: \1", str(error))
        raise BadRequest(said) from None
    except (OSError, RecursionError) as error:
        raise BadRequest(f"it cannot be read: {error}") from None


def _checked(table: Json, kind: type[msgspec.Struct]) -> Json:
    """Fields of a teacher's own are dropped, unless one looks like a slip for a missing one."""
    fields = kind.__struct_fields__
    missing = [name for name in fields if name not in table]
    for name in table.keys() - set(fields):
        if meant := difflib.get_close_matches(name.lower(), missing, 1, 0.75):
            raise BadRequest(f"there is no field `{name}`; did you mean `{meant[0]}`?")
    try:
        msgspec.convert(table, kind)
    except msgspec.ValidationError as error:
        raise BadRequest(str(error).replace("`$.", "`")) from None
    return {name: value for name, value in table.items() if name in (*fields, "claims", "fact")}


def _in_both(words: Any) -> dict[str, str]:
    """A text in one language stands for the other too."""
    given = {"en": words} if isinstance(words, str) else words
    either = given.get("en") or given.get("zh", "")
    return {language: given.get(language) or either for language in ("en", "zh")}


def _page(own: Json, usual: Json) -> Json:
    if "problem" in own and own["problem"] != usual.get("problem"):
        usual = {name: value for name, value in usual.items() if name not in ("input", "variant")}
    elif "algorithm" in own:
        usual = {name: usual[name] for name in USUAL}
    page: Json = usual | {"step": 0} | own | _in_both(own)
    if "input" in page:
        page["input"] = str(page["input"])
    if not page["en"]:
        raise BadRequest("it has no text; give it `en`, `zh` or both")
    if len({"ask", "question", "open"} & own.keys()) > 1:
        raise BadRequest("it can have only one of `ask`, `question` and `open`")
    m.convert(page, m.OfSource)
    if "open" in page:
        page["open"] = check_address(re.sub(r"^https?://[^/]+", "", page["open"].strip()))
    if "question" in page:
        page["question"] = _question(_checked(page["question"], _Question), page["step"])
    return page


def _question(own: Json, step: int) -> Json:
    words = {name: _in_both(own.get(name, "")) for name in ("prompt", "reason")}
    question: Json = {"choices": [], "reveal": step} | own | words
    right = question["right"]
    if not question["form"].startswith("square"):
        if right not in question["choices"]:
            raise BadRequest(f"its question's `right`, {right!r}, is not among its `choices`")
    elif not isinstance(right, list) or not right or (question["form"] == "square" and right[1:]):
        raise BadRequest("its question's `right` must list its squares, as in [[1, 2]]")
    return question
