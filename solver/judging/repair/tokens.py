"""Measures code by its words and signs, whatever its layout is."""

import re
from collections import Counter
from functools import lru_cache

_TOKEN = re.compile(
    r"""(?s:\"{3}.*?\"{3}|'{3}.*?'{3})|#.*|("[^"\n]*"|'[^'\n]*'|\w+|[-+*/%<>=!&|]+|\[)"""
)


@lru_cache(maxsize=8192)
def tokens_of(code: str) -> tuple[str, ...]:
    """Return the tokens of some code, without docstrings, comments, brackets and commas."""
    return tuple(filter(None, _TOKEN.findall(code)))


def distance(first: str, other: str) -> int:
    """Return how many tokens are in one text and not in the other."""
    left = [*tokens_of(first)]
    extra = 0
    for token in tokens_of(other):
        if token in left:
            left.remove(token)
        else:
            extra += 1
    return len(left) + extra


def lost_and_gained(before: str, after: str) -> tuple[int, int]:
    old, new = Counter(tokens_of(before)), Counter(tokens_of(after))
    return (old - new).total(), (new - old).total()
