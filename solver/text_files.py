"""Turns the bytes of a user's file into text, however her editor saved it."""

from pathlib import Path


class TooLarge(ValueError):
    """Reports that a file has more bytes than its reader takes."""


class NotText(ValueError):
    """Reports that a file's bytes are no text in any encoding that is tried."""


def read_text(path: Path, most_bytes: int) -> str:
    """Return a file's text, with plain line ends. Raise TooLarge, NotText or OSError."""
    with path.open("rb") as file:
        data = file.read(most_bytes + 1)
    if len(data) > most_bytes:
        raise TooLarge(f"it is larger than the limit of {most_bytes:,} bytes")
    return decoded(data).replace("\r\n", "\n").replace("\r", "\n")


def decoded(data: bytes, western: str = "cp1252") -> str:
    """Return bytes as text, from UTF-8, UTF-16, GBK, a Western code page or a coding line's."""
    import charset_normalizer  # late, since the page's Python reads no files and does not have it

    surest = ["utf_8", charset_normalizer.utils.any_specified_encoding(data, 100) or "utf_8"]
    readings = charset_normalizer.from_bytes(
        data,
        cp_isolation=[*surest, "utf_16", "gb18030", western],
        threshold=100,  # code is not prose, so no reading is refused for looking odd
        preemptive_behaviour=False,
    )
    # The library's own first choice can be GBK for a valid UTF-8 file with a few accents.
    ranked = sorted(readings, key=lambda reading: [reading.encoding != name for name in surest])
    if not ranked or "\0" in str(ranked[0]):
        raise NotText("it is not text; save it as UTF-8")
    return str(ranked[0])
