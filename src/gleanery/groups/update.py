"""Keeping a collection's groups of duplicates in step with its records."""

from __future__ import annotations

from gleanery.progress import Progress, silent
from gleanery.store import changelog, groups, vocabulary
from gleanery.store.catalog import Collection
from gleanery.store.database import Store

CONSUMER = "groups"
CHANGES: tuple[changelog.Change, ...] = ("added", "edited")

# Raise this whenever the same record would get another signature.
_METHOD = 3


def catch_up(
    store: Store, collection: Collection, progress: Progress = silent, wait: float = 0
) -> int:
    """Group what has changed. Return the lag in records: 0, unless another process is at it."""
    if not lag(store, collection):
        return 0
    with store.lock(lock_name(collection), wait=wait) as held:
        if not held:
            return lag(store, collection)
        # Every search comes through here, and few need the dictionaries that grouping loads.
        from gleanery.groups.grouper import Grouper

        Grouper(store, collection.id).catch_up(progress)
    return 0


def lag(store: Store, collection: Collection) -> int:
    """Return about how many records have yet to be grouped."""
    if collection.kind == "patents":
        return 0
    chosen, stored_basis = groups.settings(store, collection.id)
    is_current = stored_basis == basis(vocabulary.version(store), chosen)
    cursor = changelog.cursor(store, CONSUMER, collection.id) if is_current else 0
    backlog = changelog.backlog(store, collection.id, cursor, CHANGES)
    return backlog + groups.count_unsettled(store, collection.id)


def basis(vocabulary_version: int, chosen: list[int]) -> str:
    """Name all that a signature depends on, other than its record."""
    return f"method {_METHOD}, vocabulary {vocabulary_version}, columns {chosen}"


def lock_name(collection: Collection) -> str:
    return f"groups-{collection.id}"
