"""Keeps one client from taking the server: past its allowance, its next message has to wait."""

import time
from dataclasses import dataclass


@dataclass(frozen=True)
class Allowance:
    messages_per_second: float = 2000  # a page at top speed sends about 250
    cpu_share: float = 1.0  # of one core
    cpu_burst: float = 1.0  # seconds that may be spent at once


class Bucket:
    def __init__(self, rate: float, capacity: float) -> None:
        self._rate = rate
        self._capacity = self._level = capacity
        self._filled = time.monotonic()

    def spend(self, amount: float) -> float:
        """Gives the seconds until the bucket is out of debt."""
        now = time.monotonic()
        self._level = min(self._capacity, self._level + (now - self._filled) * self._rate) - amount
        self._filled = now
        return max(0.0, -self._level / self._rate)

    def take(self, amount: float) -> bool:
        """Spends it only if it is there."""
        self.spend(0)
        return self._level >= amount and not self.spend(amount)


class Pacer:
    def __init__(self, allowance: Allowance) -> None:
        self._messages = Bucket(allowance.messages_per_second, allowance.messages_per_second)
        self._cpu = Bucket(allowance.cpu_share, allowance.cpu_burst)
        self._used = time.thread_time()

    def pause(self, messages: int) -> float:
        """Charges this thread's work since the last call, and gives the seconds to hold back."""
        used, self._used = self._used, time.thread_time()
        return max(self._messages.spend(messages), self._cpu.spend(self._used - used))
