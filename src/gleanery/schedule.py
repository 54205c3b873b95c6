"""Refreshing at an interval."""

from __future__ import annotations

import time
from collections.abc import Iterator
from threading import Event

from gleanery.errors import UsageError
from gleanery.values.times import read_duration


def seconds_in(interval: str) -> float:
    """Read an interval such as "30m", "1h30m" or "2 days"."""
    if (seconds := read_duration(interval) or 0) < 1:
        raise UsageError("values.no_interval", text=interval)
    return seconds


def rounds(seconds: float, stop: Event | None = None) -> Iterator[None]:
    """Yield now, and then each time that the interval has passed, until `stop` is set."""
    stop = stop or Event()
    while not stop.is_set():
        # By the wall clock, in short waits, so that a laptop that slept catches up on waking.
        due = time.time() + seconds
        yield
        while time.time() < due and not stop.wait(min(1, max(0, due - time.time()))):
            pass
