"""The change log, from which typed values, groups and the search index catch up."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator
from itertools import groupby
from typing import Literal

from msgspec import Struct

from gleanery.store.database import Store

Change = Literal["added", "edited", "derived", "regrouped"]
"""A record is "derived" when its standard facts change."""
CHANGES: tuple[Change, ...] = ("added", "edited", "derived", "regrouped")

# No entry spans more ids than this, so that a consumer's batches stay small.
_SPAN = 2000


class Batch(Struct):
    """Ids to look at again. A range may span other collections' ids, which readers pass over."""

    seq: int
    """The consumer's cursor once it has handled this batch."""
    added: list[int]
    """Records that a consumer reading in order has not met before."""
    touched: list[int]
    """Records that were edited, went, came back or were regrouped, less those in `added`."""


def note(store: Store, collection: int, change: Change, ids: Iterable[int]) -> None:
    """Log a change to some records, in the transaction that makes it."""
    for _, run in groupby(enumerate(sorted(set(ids))), lambda pair: pair[1] - pair[0]):
        members = [record for _, record in run]
        note_range(store, collection, change, members[0], members[-1])


def note_range(store: Store, collection: int, change: Change, first: int, last: int) -> None:
    store.db.executemany(
        "INSERT INTO _changelog (collection, kind, first, last) VALUES (?, ?, ?, ?)",
        [
            (collection, change, at, min(at + _SPAN - 1, last))
            for at in range(first, last + 1, _SPAN)
        ],
    )


def note_all(store: Store, collection: int, change: Change = "edited") -> None:
    """Have every record of a collection looked at again, as when its columns change."""
    store.db.execute(
        "INSERT INTO _changelog (collection, kind, first, last)"
        " SELECT ?1, ?3, min(id), max(id) FROM _records WHERE collection = ?1"
        " GROUP BY id / ?2",
        (collection, _SPAN, change),
    )


def batches(
    store: Store,
    collection: int,
    after: int,
    changes: Collection[Change] = CHANGES,
    size: int = 5000,
) -> Iterator[Batch]:
    """Yield what was logged after a cursor and before this call, about `size` ids at a time."""
    end = head(store, collection)
    while after < end:
        added: list[int] = []
        touched: set[int] = set()
        entries = store.db.execute(
            "SELECT seq, kind, first, last FROM _changelog"
            " WHERE collection = ? AND seq > ? AND seq <= ? ORDER BY seq LIMIT ?",
            (collection, after, end, size),
        )
        start = after
        for seq, change, first, last in entries:
            after = seq
            if change in changes:
                (added.extend if change == "added" else touched.update)(range(first, last + 1))
            if len(added) + len(touched) >= size:
                break
        entries.close()  # The caller may write, or take its time.
        if after == start:
            return
        yield Batch(after, added, sorted(touched.difference(added)))


def head(store: Store, collection: int) -> int:
    """Return the cursor of a consumer that has caught up."""
    query = "SELECT max(seq) FROM _changelog WHERE collection = ?"
    return store.db.execute(query, (collection,)).fetchone()[0] or 0


def backlog(
    store: Store, collection: int, after: int, changes: Collection[Change] = CHANGES
) -> int:
    """Return about how many records a consumer at this cursor has yet to handle."""
    query = (
        "SELECT total(last - first + 1) FROM _changelog"
        f" WHERE collection = ? AND seq > ? AND kind IN ({', '.join('?' * len(changes))})"
    )
    return int(store.db.execute(query, (collection, after, *changes)).fetchone()[0])
