"""Carries the arguments that `cases` made to a student's run, which so needs none of its code."""

import binascii
import io
import pickle
from typing import Any


def packed(arguments: tuple[Any, ...], given: dict[str, Any]) -> str:
    """Return the arguments as text, or "" if they hold code that students are not given."""
    names = {id(value): name for name, value in given.items() if callable(value)}

    class Packer(pickle.Pickler):
        def persistent_id(self, value: Any) -> str | None:
            return names.get(id(value))

    try:
        Packer(stream := io.BytesIO()).dump(arguments)
    except Exception:  # a lambda, a generator, or a very long chain of objects
        return ""
    return binascii.b2a_base64(stream.getvalue()).decode()


def unpacked(text: str, given: dict[str, Any]) -> Any:
    """Return the arguments that `packed` was given, with this run's classes and functions."""

    class Unpacker(pickle.Unpickler):
        def persistent_load(self, name: Any) -> Any:
            return given[name]

    return Unpacker(io.BytesIO(binascii.a2b_base64(text))).load()
