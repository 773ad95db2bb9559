"""Released names, at their old place. They live in solver/words.py."""

from ..words import texts

__all__ = ["texts"]
