"""Marks a source's solutions on the timeline: as ticks, or as a density if there are many."""

from collections.abc import Iterable

MOST_TICKS = 400
DENSITY_BINS = 120


def density(found_at: Iterable[tuple[int, int]], last: int) -> list[int]:
    """Return the solutions in each stretch of the timeline, from pairs of a step and a count."""
    bins = [0] * DENSITY_BINS
    for step, solutions in found_at:
        bins[(step - 1) * DENSITY_BINS // last] += solutions
    return bins
