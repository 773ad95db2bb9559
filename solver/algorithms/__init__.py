"""Each module without an underscore is an algorithm, named after its file and sorted by ORDER."""

import importlib
import pkgutil
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from ._listing import Listing
from ._parts import Setup
from ._translation import Translation as Translation
from ._translation import translations_of


@dataclass(frozen=True)
class Algorithm:
    name: str
    build: Callable[[int], Setup]

    @cached_property
    def listing(self) -> Listing:
        return Listing(self.build)

    @cached_property
    def translations(self) -> dict[str, Translation]:
        return translations_of(self.name, self.listing)

    @cached_property
    def marks(self) -> bool:
        return self.build(1).owners is not None

    @property
    def steps_per_queen(self) -> int:
        """Return how many steps each queen takes: place, backtrack, and in some searches mark."""
        return 3 if self.marks else 2


def _discover() -> dict[str, Algorithm]:
    names = [found.name for found in pkgutil.iter_modules(__path__) if found.name[0] != "_"]
    modules = {name: importlib.import_module(f".{name}", __name__) for name in names}
    names.sort(key=lambda name: modules[name].ORDER)
    return {name: Algorithm(name, modules[name].build) for name in names}


ALGORITHMS = _discover()
DEFAULT_ALGORITHM = "marking"
