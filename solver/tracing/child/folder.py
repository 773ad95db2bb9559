"""Lays out the files that a job brings with it."""

import os
from collections.abc import Iterable, Sequence


def lay_out(folder: str, files: Iterable[Sequence[str]]) -> None:
    """Write each pair of a relative path and a text. Bytes that are no text come as surrogates."""
    for name, text in files:
        path = os.path.join(folder, name)
        os.makedirs(os.path.dirname(path), exist_ok=True)
        with open(path, "wb") as file:
            file.write(text.encode(errors="surrogateescape"))
