"""The one path through the lessons and the exercises, as path.toml lays it out."""

import tomllib
from functools import cache
from pathlib import Path
from urllib.parse import quote

from ..aliases import Json
from .bugs import every_bug
from .course import Course, every_lesson
from .exercises import exercises

MORE = {"en": "More", "zh": "更多"}


def parts(course: Course | None = None) -> list[Json]:
    """Each has its `title` and its `stops`. The lessons among those are numbered."""
    course = course or Course()
    plan, every = _plan(), course.lessons()
    on_path = {
        name: one for name, one in every.items() if name in every_lesson() or not one.get("lecture")
    }
    lessons = {f"/lessons/{quote(name)}": one for name, one in on_path.items()}
    bugs = {f"/bugs/{name}": one for name, one in every_bug().items()}
    writing = {
        f"/write?problem={quote(name)}": {"title": one["title"], "summary": one["statement"]}
        for name, one in exercises(course.latest_catalog()).items()
    }
    named = [path for part in plan["part"] for path in part["stops"]]
    rest = [path for path in lessons | writing if path not in named]
    numbers = [path for path in named + rest if path in lessons]

    def stop(path: str) -> Json:
        texts = (lessons | bugs | writing | plan["page"])[path]
        kind = "lesson" if path in lessons else "bug" if path in bugs else "exercise"
        kind = "write" if path in writing else kind
        number = numbers.index(path) + 1 if path in lessons else None
        words = {name: texts[name] for name in ("title", "summary")}
        return {"path": path, "kind": kind, "number": number, **words}

    listed = [*plan["part"], {"title": MORE, "stops": rest}]
    return [part | {"stops": [*map(stop, part["stops"])]} for part in listed if part["stops"]]


def places(course: Course | None = None) -> dict[str, Json]:
    """By its path, each `stop`, and the one `following` it, if there is one."""
    stops = [stop for part in parts(course) for stop in part["stops"]]
    pairs = zip(stops, [*stops[1:], None], strict=True)
    return {stop["path"]: {"stop": stop, "following": following} for stop, following in pairs}


@cache
def _plan() -> Json:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
