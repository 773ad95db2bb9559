"""Leaves the interpreter as a run found it, so that the judge and the next run are not affected."""

import contextlib
import gc
import importlib
import re
import sys
import warnings
from collections.abc import Iterator
from types import ModuleType

from ..child.program import JUDGES_MODULES

_IMPORT = re.compile(r"^[ \t]*(?:from +([\w.]+) +import|import +([\w., ]+))", re.M)
_PASSED_OVER = {
    "this",
    "antigravity",
    "__hello__",
    "__phello__",
    "turtle",
}  # they talk, or are ours


def import_ahead(text: str) -> None:
    """Import a program's standard modules first, or each run would compile them again."""
    names = re.findall(r"[\w.]+", " ".join(map(" ".join, _IMPORT.findall(text))))
    for name in [*JUDGES_MODULES, *names]:
        if name.partition(".")[0] in sys.stdlib_module_names - _PASSED_OVER:
            with contextlib.suppress(Exception):  # the program meets it at its own line
                importlib.import_module(name)


@contextlib.contextmanager
def restored() -> Iterator[None]:
    """Restore the names of every module afterwards. Changes inside their classes are not undone."""
    spaces = [
        sys.modules,
        *(vars(module) for module in sys.modules.values() if type(module) is ModuleType),
    ]
    copies = [(space, space.copy()) for space in spaces]
    limit, thresholds = sys.getrecursionlimit(), gc.get_threshold()
    sys.path = sys.path[:]
    gc.freeze()  # so that collecting after the run looks at the program's objects alone
    try:
        with warnings.catch_warnings():
            yield
    finally:
        for space, copy in copies:  # with no built-in name, since those may be changed too
            space.update(copy)
            for name in space.keys() - copy.keys() if space.__len__() > copy.__len__() else ():
                del space[name]
        sys.setrecursionlimit(limit)
        gc.collect()  # a file that the program opened on a descriptor closes that now
        gc.unfreeze()
        gc.set_threshold(*thresholds)
        gc.enable()
