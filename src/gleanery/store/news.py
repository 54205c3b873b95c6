"""What is new, changed, missing or gone between two moments, and where each user has read to."""

from __future__ import annotations

from bisect import bisect_left
from math import inf
from typing import Literal, get_args

from msgspec import Struct

from gleanery.store import records, runs
from gleanery.store.catalog import Collection
from gleanery.store.database import Store
from gleanery.store.records import Event, Reader, Record, on_topic
from gleanery.store.search import Mark

Kind = Literal["new", "changed", "missing", "gone", "back"]
KINDS: tuple[Kind, ...] = get_args(Kind)

# A repost that joins an older group is nothing new.
_ADDED = "FROM _records WHERE collection = :collection AND id > :first AND id <= :last"
_NEW = f"""
    SELECT id {_ADDED} AND {on_topic("id")}
    AND NOT EXISTS (SELECT 1 FROM _group_members WHERE record = id AND record != leader)
"""
# Counting what is left out spares two look-ups for each of a large import's records.
_AMONG_ADDED = "+collection = :collection AND record > :first AND record <= :last"
_COUNT_NEW = f"""
    SELECT (SELECT count(*) {_ADDED}) - count(*) FROM (
        SELECT record FROM _group_members WHERE {_AMONG_ADDED} AND record != leader
        UNION SELECT record FROM _pages WHERE {_AMONG_ADDED} AND off_topic)
"""
_EVENTS = f"""
    FROM _history WHERE id > :after AND id <= :until AND +collection = :collection
    AND {on_topic("_history.record")}
"""
_CHANGED = f"SELECT record {_EVENTS} AND kind = 'changed' GROUP BY record ORDER BY max(id) DESC"
# A record's last event tells how it stands. One that both left and came back is no news.
_PRESENCE = f"""
    SELECT record, kind, max(id) AS latest {_EVENTS} AND kind != 'changed' GROUP BY record
    HAVING kind != 'back' OR sum(iif(kind = 'back', 1, -1)) > 0 ORDER BY latest DESC
"""


class NewsItem(Struct):
    kind: Kind
    record: Record
    events: list[Event]
    """Those of its kind in this time, oldest first. A new record has none."""


class News(Struct):
    """What happened to a collection between two marks."""

    collection: str
    counts: dict[Kind, int]
    """How many records there are of each kind that has any."""
    items: list[NewsItem]
    """Kind by kind, and the latest first."""
    since: Mark
    until: Mark
    """For `Workspace.mark_news_seen`."""


def between(
    store: Store, collection: Collection, since: Mark, until: Mark, offset: int, limit: int
) -> News:
    """`offset` and `limit` apply to each kind."""
    span = {"collection": collection.id, "first": since.record, "last": until.record}
    span |= {"after": since.change, "until": until.change, "offset": offset, "limit": limit}
    found: dict[Kind, list[int]] = {kind: [] for kind in KINDS}
    found["changed"] = [record for (record,) in store.db.execute(_CHANGED, span)]
    for record, kind, _ in store.db.execute(_PRESENCE, span):
        found[kind].append(record)
    counts = {kind: len(ids) for kind, ids in found.items()}
    shown = {kind: ids[offset : offset + limit] for kind, ids in found.items()}
    counts["new"] = store.db.execute(_COUNT_NEW, span).fetchone()[0]
    newest = store.db.execute(f"{_NEW} ORDER BY id DESC LIMIT :limit OFFSET :offset", span)
    shown["new"] = [record for (record,) in newest]
    reader = Reader(store, collection.id)
    held = {one.id: one for one in reader.by_id(id_ for ids in shown.values() for id_ in ids)}
    items = [
        NewsItem(
            kind,
            held[id_],
            [e for e in reader.history(id_, since.change, until.change) if e.kind == kind],
        )
        for kind, ids in shown.items()
        for id_ in ids
    ]
    return News(collection.name, {k: n for k, n in counts.items() if n}, items, since, until)


def mark_at(store: Store, collection: int, moment: float) -> Mark:
    """Return how far a collection had got just before some time."""
    # Its own events alone, since the ids of a dropped collection's are given out again.
    query = "SELECT coalesce(max(id), 0) FROM _history WHERE collection = ? AND at < ?"
    change = store.db.execute(query, (collection, moment)).fetchone()[0]
    return Mark(_last_record_before(store, collection, moment), change)


def _last_record_before(store: Store, collection: int, moment: float) -> int:
    def first_seen_from(record: int) -> float:
        query = "SELECT first_seen FROM _records WHERE collection = ? AND id > ? ORDER BY id"
        found = store.db.execute(f"{query} LIMIT 1", (collection, record)).fetchone()
        return float(found[0]) if found else moment

    # Ids rise with time, which spares an index on the time.
    return bisect_left(range(records.last_id(store)), moment, key=first_seen_from)


def span_of_run(store: Store, collection: int, run: int) -> tuple[Mark, Mark]:
    report = runs.get(store, collection, run)
    # A run that was killed has no end but the start of the next.
    later = (one.started for one in runs.latest(store, collection, runs.KEPT) if one.id > run)
    ended = report.ended or min(later, default=inf)
    return mark_at(store, collection, report.started), mark_at(store, collection, ended)


def seen(store: Store, user: str, collection: int) -> Mark:
    query = "SELECT record, change FROM _news_marks WHERE (user, collection) = (?, ?)"
    return Mark(*store.db.execute(query, (user, collection)).fetchone() or ())


def last_known(store: Store, user: str, collection: int) -> int:
    if record := seen(store, user, collection).record:
        return record
    first = runs.earliest(store, collection)
    return _last_record_before(store, collection, (first and first.ended) or inf)


def mark_seen(store: Store, user: str, collection: int, mark: Mark) -> None:
    row = (user, collection, mark.record, mark.change)
    store.db.execute("INSERT OR REPLACE INTO _news_marks VALUES (?, ?, ?, ?)", row)
