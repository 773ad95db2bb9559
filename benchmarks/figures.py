"""Defines a measured figure, and the helpers that every benchmark uses."""

import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass

import psutil

from tests.support.running import Server


@dataclass(frozen=True)
class Figure:
    what: str
    value: float
    unit: str
    under: float | None = None
    at_least: float | None = None

    @property
    def missed(self) -> bool:
        too_much = self.under is not None and self.value >= self.under
        return too_much or (self.at_least is not None and self.value < self.at_least)

    def __str__(self) -> str:
        unit = self.unit if self.unit in ("", "×") else f" {self.unit}"
        target = "" if self.under is None else f"under {self.under:g}{unit}"
        target += "" if self.at_least is None else f"at least {self.at_least:g}{unit}"
        value = f"{self.value:,.0f}" if abs(self.value) >= 100 else f"{self.value:.3g}"
        return f"| {self.what} | {value}{unit} | {target}{(' **missed**' if self.missed else '')} |"


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def percentile(values: Iterable[float], percent: int) -> float:
    ordered = sorted(values)
    return ordered[min(len(ordered) - 1, len(ordered) * percent // 100)]


def megabytes(server: Server) -> float:
    """Return the resident memory of the server and its child processes."""
    parent = server.python
    total = 0
    for process in [parent, *parent.children(recursive=True)]:
        try:
            total += process.memory_info().rss
        except psutil.NoSuchProcess:
            continue
    return total / 1e6
