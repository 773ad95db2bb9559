"""How a source's solutions are marked on the timeline: as ticks, or as a density where many."""

from collections.abc import Iterable

MOST_TICKS = 400
DENSITY_BINS = 120


def density(found_at: Iterable[tuple[int, int]], last: int) -> list[int]:
    """Solutions for each stretch of the timeline, from steps and the number found there."""
    bins = [0] * DENSITY_BINS
    for step, solutions in found_at:
        bins[(step - 1) * DENSITY_BINS // last] += solutions
    return bins
