"""The one path through the lessons and the exercises, as path.toml lays it out."""

import tomllib
from collections.abc import Collection
from functools import cache
from pathlib import Path
from urllib.parse import quote

from ..aliases import Json
from ..phrases import say
from ..problems.catalog import Catalog
from .bugs import bugs_in
from .course import every_lesson, keeping_ours
from .exercises import exercises


def parts(every: dict[str, Json], catalog: Catalog) -> list[Json]:
    """Return the parts of the path, each with its `title` and its `stops`. Lessons are numbered."""
    plan = _plan()
    on_path = {
        name: lesson
        for name, lesson in every.items()
        if name in every_lesson() or not lesson.get("lecture")
    }
    lessons = {f"/lessons/{quote(name)}": lesson for name, lesson in on_path.items()}
    bugs = {f"/bugs/{name}": bug for name, bug in bugs_in(catalog).items()}
    writing = {
        f"/write?problem={quote(name)}": {
            "title": exercise["title"],
            "summary": exercise["statement"],
        }
        for name, exercise in exercises(catalog).items()
    }
    every_stop = lessons | bugs | writing | plan["page"]
    named = [path for part in plan["part"] for path in part["stops"]]
    rest = [path for path in lessons | writing if path not in named]
    numbers = [path for path in named + rest if path in lessons]

    def stop(path: str) -> Json:
        texts = every_stop[path]
        kind = "lesson" if path in lessons else "bug" if path in bugs else "exercise"
        kind = "write" if path in writing else kind
        number = numbers.index(path) + 1 if path in lessons else None
        words = {name: texts[name] for name in ("title", "summary")}
        return {"path": path, "kind": kind, "number": number, **words}

    listed: list[Json] = [
        *plan["part"],
        {"title": say("path.more").text, "stops": rest, "teachers": True},
    ]
    return [
        part | {"stops": [*map(stop, paths)], "picture": _picture_of(part, catalog)}
        for part in listed
        if (paths := [path for path in part["stops"] if path in every_stop])
    ]


def places(lessons: dict[str, Json], catalog: Catalog) -> dict[str, Json]:
    """Return each `stop` of the path by its address, with the stop `following` it."""
    stops = [stop for part in parts(lessons, catalog) for stop in part["stops"]]
    pairs = zip(stops, [*stops[1:], None], strict=True)
    return {stop["path"]: {"stop": stop, "following": following} for stop, following in pairs}


def grouped(names: Collection[str]) -> list[tuple[Json, list[str]]]:
    """Return these problems under the titles of the path's parts. A teacher's come last."""
    groups, left = [], dict.fromkeys(names)
    every = {stop for part in _plan()["part"] for stop in part["stops"]}
    for part in _plan()["part"]:
        own = [stop.partition("?problem=")[2] for stop in part["stops"]]
        shown = part["picture"].get("problem", "")
        if f"/write?problem={shown}" not in every:
            own.append(shown)  # a program that is no exercise
        groups.append(
            (part["title"], [address for address in dict.fromkeys(own) if address in left])
        )
        left = {address: None for address in left if address not in own}
    return [group for group in (*groups, (say("path.more").text, [*left])) if group[1]]


def pictures(catalog: Catalog) -> list[Json]:
    """Return the step that each part of the path has for its picture."""
    return [picture for part in _plan()["part"] if (picture := _picture_of(part, catalog))]


def _picture_of(part: Json, catalog: Catalog) -> Json | None:
    picture = part.get("picture")
    if not picture or picture.get("problem") in catalog.withheld:
        return None
    return keeping_ours(picture, catalog)


@cache
def _plan() -> Json:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
