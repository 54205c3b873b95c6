"""Reading "since when", as people say it."""

from __future__ import annotations

from datetime import date, datetime

from gleanery.errors import UsageError
from gleanery.store import runs
from gleanery.store.catalog import Collection
from gleanery.store.database import Store
from gleanery.values.dates import read_date
from gleanery.values.times import read_duration


def moment(store: Store, collection: Collection, when: str | float | date) -> float:
    """Return a date, "yesterday", "24h" or "last" (the last run's start) in seconds since 1970."""
    if isinstance(when, int | float):
        return when
    text, now = str(when).strip(), datetime.now()
    if text == "last":
        for run in runs.latest(store, collection.id, 1):
            return run.since or run.started
        raise UsageError("export.never_crawled", name=collection.name)
    try:
        # Unlike a cell's, this time may be exact to a fraction of a second.
        return datetime.fromisoformat(text).timestamp()
    except (ValueError, OverflowError, OSError):
        found = read_date(text if read_duration(text) is None else f"{text} ago", now)
    if found is None:
        raise UsageError("export.not_a_time", text=text)
    return found.timestamp()
