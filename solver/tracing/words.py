"""Released names, at their old place. They live in solver/phrases.py."""

from ..phrases import texts

__all__ = ["texts"]
