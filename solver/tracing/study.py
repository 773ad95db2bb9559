"""Released names, at their old place. They live in solver/programs/study.py."""

from ..programs.study import Options, judge, run_once

__all__ = ["Options", "judge", "run_once"]
