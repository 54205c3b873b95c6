"""Taking turns at a service that limits requests per key and per network address."""

from __future__ import annotations

import os
from math import inf

from msgspec import Struct

from gleanery.crawl.orders import FetchResult, Role, Work

KEY_REFUSED = "key refused"
"""The reason of the failure that a missing or wrong key gives."""


class KeyedService(Struct, frozen=True):
    """An API whose key each machine reads from its own environment."""

    name: str
    key_variable: str
    pool: Role
    """The agents that a node sets aside for the service's follow-up requests."""
    pool_size: int

    def key(self) -> str:
        """Return this machine's key, or "" if it has none."""
        return os.environ.get(self.key_variable, "").strip()


class Quota(Struct, frozen=True):
    """The seconds that must pass after one request starts, before the next may."""

    key_gap: float
    address_gap: float = 0.0
    """Between requests that have such a gap, from one address, whatever their keys."""
    after_refusal: float = 5.0
    """After a 429."""


class KeyedWork(Work, frozen=True):
    """Work done with the key of the machine that runs it, one order at a time per key.

    Dispatchers pace these orders themselves, so a job may hand them over as fast as it likes.
    """

    quota: Quota


class Turns:
    """When each key and each address is next free. Times are `time.monotonic`."""

    def __init__(self) -> None:
        self._free_at: dict[tuple[str, str], float] = {}

    def free_at(self, quota: Quota, key: str = "", address: str = "") -> float:
        """Infinity while a request is under way."""
        return max(self._free_at.get(lane, 0.0) for lane in _gaps(quota, key, address))

    def start(self, quota: Quota, key: str = "", address: str = "") -> None:
        self._free_at.update(dict.fromkeys(_gaps(quota, key, address), inf))

    def end(
        self, quota: Quota, result: FetchResult, now: float, key: str = "", address: str = ""
    ) -> None:
        # Counting back from the end gives the latest moment at which the service can have seen
        # the request begin, however slow the link to the node that made it.
        began = now - result.seconds
        refused_until = now + quota.after_refusal if result.status == 429 else 0.0
        for lane, gap in _gaps(quota, key, address).items():
            self._free_at[lane] = max(began + gap, refused_until)


def _gaps(quota: Quota, key: str, address: str) -> dict[tuple[str, str], float]:
    gaps = {("key", key): quota.key_gap}
    if quota.address_gap:
        gaps["address", address] = quota.address_gap
    return gaps
