"""Provides a token bucket, for rate limits."""

import time


class Bucket:
    def __init__(self, rate: float, capacity: float) -> None:
        self._rate = rate
        self._capacity = self._level = capacity
        self._filled = time.monotonic()

    def spend(self, amount: float) -> float:
        """Spend an amount, even into debt, and return the seconds until that debt is paid."""
        now = time.monotonic()
        self._level = min(self._capacity, self._level + (now - self._filled) * self._rate) - amount
        self._filled = now
        return max(0.0, -self._level / self._rate)

    def take(self, amount: float) -> bool:
        """Spend an amount if the bucket holds that much, and return whether it did."""
        self.spend(0)
        return self._level >= amount and not self.spend(amount)
