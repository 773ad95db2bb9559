"""Runs jobs inside the interpreter that marks one student. static/js/runner/marking.js hosts it."""

import importlib
import json
import marshal
import os
import random
from typing import Any

import queenstep_host as host

from .. import records
from ..child.program import JUDGES_MODULES
from .python import run_python

OFTEN_IMPORTED = (*JUDGES_MODULES, "bisect", "dataclasses", "heapq", "string")


def warm_up() -> None:
    """Do what every interpreter needs, once, before the image is taken."""
    for name in OFTEN_IMPORTED:
        importlib.import_module(name)
    vars(os)["system"] = lambda command: -1  # as in the page; Deno's refusal would end Python
    seed = random.Random.seed

    def seed_repeatably(self: random.Random, a: Any = None, version: int = 2) -> None:
        seed(self, random.getrandbits(64) if a is None else a, version)

    setattr(random.Random, "seed", seed_repeatably)  # noqa: B010
    random.seed = vars(random)["_inst"].seed


def ask_for_job() -> None:
    host.record(marshal.dumps((records.READY, None)))


def run(job: str) -> None:
    run_python(json.loads(job))
