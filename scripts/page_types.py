"""Writes the TypeScript declarations of solver/events.py and solver/replies.py, for `tsc`."""

import json
import sys
import types
import typing
from pathlib import Path
from typing import Any, get_args, get_origin, get_type_hints, is_typeddict

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))
from solver import events, phrases, replies  # noqa: E402

PLAIN: dict[Any, str] = {
    int: "number",
    str: "string",
    bool: "boolean",
    type(None): "null",
    Any: "any",
    phrases.Phrase: 'import("../shell/i18n.js").Phrase',
}


def spelled(hint: Any) -> str:
    """Return a Python type as TypeScript spells it."""
    origin, parts = get_origin(hint), get_args(hint)
    if origin in (types.UnionType, typing.Union):
        return f"({' | '.join(map(spelled, parts))})"
    if origin is typing.Literal:
        return f"({' | '.join(map(json.dumps, parts))})"
    if origin is list:
        return f"{spelled(parts[0])}[]"
    if origin is tuple:
        return f"[{', '.join(map(spelled, parts))}]"
    if origin is dict:
        return f"Record<{spelled(parts[0])}, {spelled(parts[1])}>"
    return str(hint.__name__) if is_typeddict(hint) else PLAIN[hint]


def declaration(name: str, kind: Any) -> str:
    """Return the declaration of a TypedDict, or of an alias such as `Step`."""
    if not is_typeddict(kind):
        return f"export type {name} = {spelled(kind)};"
    hints = get_type_hints(kind)
    fields = [
        f"{field}{'' if field in kind.__required_keys__ else '?'}: {spelled(hint)}"
        for field, hint in hints.items()
    ]
    # A page may look for any step's field in a step of any kind, and finds it undefined.
    kinds = get_args(events.Step) if kind in get_args(events.Step) else ()
    others = {field for other in kinds for field in get_type_hints(other)} - hints.keys()
    fields += (f"{field}?: undefined" for field in sorted(others))
    return f"export interface {name} {{ {'; '.join(fields)} }}"


def main() -> None:
    named = vars(events) | vars(replies)
    kinds = {name: kind for name, kind in named.items() if is_typeddict(kind) or get_origin(kind)}
    lines = [declaration(name, kind) for name, kind in kinds.items()]
    (ROOT / "static/js/player/replies.d.ts").write_text("\n".join(lines) + "\n", "utf-8")


if __name__ == "__main__":
    main()
