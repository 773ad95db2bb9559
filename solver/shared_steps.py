"""The latest batches of steps, ready to send. A whole class asks for the same ones at once."""

import threading
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field

import msgspec

from .program import Json

MOST_BATCHES = 128  # of about 70 kB
LARGEST_BATCH = 500


@dataclass
class _Batch:
    lock: threading.Lock = field(default_factory=threading.Lock)
    reply: Json | None = None


class SharedSteps:
    def __init__(self) -> None:
        self._batches: dict[Hashable, _Batch] = {}
        self._lock = threading.Lock()

    def get(self, key: Hashable, make: Callable[[], Json]) -> Json:
        """The first to ask makes it, and the others wait for that."""
        with self._lock:
            batch = self._batches.pop(key) if key in self._batches else _Batch()
            self._batches[key] = batch
            if len(self._batches) > MOST_BATCHES:
                del self._batches[next(iter(self._batches))]
        with batch.lock:
            if batch.reply is None:
                parts = make().items()
                batch.reply = {name: msgspec.Raw(msgspec.json.encode(part)) for name, part in parts}
            return batch.reply
