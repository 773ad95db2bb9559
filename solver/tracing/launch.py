"""Released names, at their old place. They live in solver/problems/queens/launch.py."""

from ..problems.queens.launch import plan

__all__ = ["plan"]
