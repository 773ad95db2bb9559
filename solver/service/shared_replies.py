"""Caches the latest replies, already encoded, because a whole class asks for the same ones."""

import threading
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field

import msgspec
from cachetools import LRUCache

from ..aliases import Json
from ..errors import NotReady

MOST_REPLIES = 256  # of up to 50 kB


@dataclass
class _Entry:
    lock: threading.Lock = field(default_factory=threading.Lock)
    reply: Json | None = None
    poll: Callable[[], float] | None = None  # of the count that it waits for


class SharedReplies:
    def __init__(self) -> None:
        self._entries = LRUCache[Hashable, _Entry](MOST_REPLIES)
        self._lock = threading.Lock()

    def get(self, key: Hashable, make: Callable[[], Json]) -> Json:
        """Return a cached reply. The first thread to ask makes the reply, and others wait."""
        with self._lock:
            entry = self._entries.setdefault(key, _Entry())
        with entry.lock:
            if entry.reply is None:
                if entry.poll and entry.poll() < 1:
                    raise NotReady(entry.poll)
                try:
                    parts = make().items()
                except NotReady as wait:
                    entry.poll = wait.poll
                    raise
                entry.reply = {name: msgspec.Raw(msgspec.json.encode(part)) for name, part in parts}
            return entry.reply
