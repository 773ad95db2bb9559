"""Says how a run ended, or why a program could not be run."""

from typing import NamedTuple

MOST_OUTPUT = 1_000_000  # characters
MOST_MEGABYTES = 1000


class Ending(NamedTuple):
    cause: str  # static/locales/ has a text for each
    line: int = 0
    detail: str = ""
    origin: int = 0  # the line at the top level of the file that led there
    depth: int = 0  # how many calls were open when the recursion was stopped

    @property
    def needs_trust(self) -> bool:
        """Return whether the program wanted something that the sandbox lacks."""
        return self.cause in ("import", "outside")

    @property
    def from_outside(self) -> bool:
        """Return whether something other than the program ended the run."""
        return self.cause == "killed" and bool(self.detail)
