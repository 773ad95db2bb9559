"""Reads a problem's input as people type it: with spaces, brackets, or full-width punctuation."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from math import isqrt

from ..errors import BadRequest
from ..phrases import say

LONGEST = 400  # characters
LARGEST_ITEM = 999


class BadInput(BadRequest):
    def __init__(self, key: str, **values: str | int) -> None:
        phrase = say(f"input.{key}", **values)
        super().__init__(phrase.plain("en"), [phrase])


def tidy(text: str) -> str:
    if len(text) > LONGEST:
        raise BadInput("long", most=LONGEST)
    return unicodedata.normalize("NFKC", text).replace("、", ",").replace("−", "-").strip()


def number(text: str, least: int, most: int) -> int:
    text = tidy(text)
    if not re.fullmatch(r"[+-]?\d+", text, re.A):
        raise BadInput("number", text=text[:20], least=least, most=most)
    if not least <= int(text) <= most:
        raise BadInput("range", text=text[:20], least=least, most=most)
    return int(text)


def items(text: str, most: int, least: int = -LARGEST_ITEM) -> list[int]:
    """Parse a list of distinct whole numbers, which may be empty."""
    found = [
        number(word, least, LARGEST_ITEM) for word in re.findall(r"[^\s,\[\](){}]+", tidy(text))
    ]
    if len(found) > most:
        raise BadInput("many", count=len(found), most=most)
    if twice := [item for item in found if found.count(item) > 1]:
        raise BadInput("twice", item=twice[0])
    return found


def write_items(numbers: Sequence[int]) -> str:
    return ",".join(map(str, numbers)) or "[]"


def grid(text: str, digits: str, most: int, square: bool = False) -> list[list[int]]:
    """Parse rows of digits. A dot is a 0, and a square grid needs no separators between rows."""
    text = tidy(text).replace(".", "0")
    if "[" in text:
        rows = [re.sub(r"[\s,]", "", row) for row in re.findall(r"\[([^\[\]]+)\]", text)]
    else:
        rows = _rows_in(text)
    joined = "".join(rows)
    is_one_run = len(rows) == 1 or len(rows) == len(joined)
    if square and rows and is_one_run and (side := isqrt(len(joined))) ** 2 == len(joined):
        rows = [joined[at : at + side] for at in range(0, side * side, side)]
    if not rows:
        raise BadInput("no-rows")
    for at, row in enumerate(rows):
        if odd := [letter for letter in row if letter not in digits]:
            raise BadInput("digit", row=at, letter=odd[0], first=digits[0], last=digits[-1])
        if len(row) != len(rows[0]):
            raise BadInput("ragged", row=at, count=len(row), first=len(rows[0]))
    if max(len(rows), len(rows[0])) > most:
        raise BadInput("large", rows=len(rows), cols=len(rows[0]), most=most)
    return [[int(letter) for letter in row] for row in rows]


def _rows_in(text: str) -> list[str]:
    """Split text into rows. Of two kinds of separator, as in `0 1, 1 0`, the rarer ends a row."""
    pieces = re.split(r"([\s,;/|]+)", text.strip(" \n,;/|"))
    marks = [mark.replace(" ", "") or " " * min(2, len(mark)) for mark in pieces[1::2]]
    counts = Counter(marks)
    inner = counts.most_common(1)[0][0] if len(counts) > 1 else None
    rows = pieces[:1]
    for mark, piece in zip(marks, pieces[2::2], strict=True):
        if mark == inner:
            rows[-1] += piece
        else:
            rows.append(piece)
    is_even = len(set(map(len, rows))) == 1 or all(len(one) == 1 for one in pieces[::2])
    return [*filter(None, rows if is_even else pieces[::2])]


def write_grid(rows: Sequence[Sequence[int]]) -> str:
    return ",".join("".join(map(str, row)) for row in rows)
