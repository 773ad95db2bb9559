"""The pictures of a program's data, step by step, as the player puts them together."""

from .programs import PROGRAMS, source_of, write

DATA = PROGRAMS / "data"


def source_for(name, folder=None, suffix=".py"):
    """`name` is that of a program in DATA, or with a `folder` the text of one."""
    if folder:
        return source_of(write(folder, name, f"program{suffix}"))
    return source_of(next(one for end in (".py", ".js") if (one := DATA / f"{name}{end}").exists()))


def pictures_of(source):
    """Return each step's event and picture, from step 0. A jump must give the same picture."""
    chunk = source.steps(0, 10**6, True)
    found = [({"step": 0, "type": "start"}, chunk["state"]["scene"])]
    for event in chunk["events"]:
        found.append((event, found[-1][1] | event.get("scene", {})))
    for step in range(1, len(found), 1 + len(found) // 12):
        assert source.steps(step, 0, True)["state"]["scene"] == found[step][1], step
    return found


def picture_where(source, holds):
    return next(one for one in pictures_of(source) if holds(one[0]))
