"""Released names, at their old place. They live in solver/programs/source.py."""

from ..programs.source import ProgramSource

__all__ = ["ProgramSource"]
