"""What the search index, feeds and keywords read besides records."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable

from msgspec import Struct, json

from gleanery.store.database import Store


class Mark(Struct, frozen=True):
    """A moment in a collection's life: its newest record and its latest change."""

    record: int = 0
    change: int = 0


def followers(store: Store, leaders: Iterable[int]) -> dict[int, list[int]]:
    """Return the other members of the groups that these records lead."""
    found: dict[int, list[int]] = defaultdict(list)
    for leader, record in store.db.execute(
        "SELECT leader, record FROM _group_members"
        " WHERE leader IN (SELECT value FROM json_each(?)) AND record != leader ORDER BY 2",
        (json.encode(list(leaders)).decode(),),
    ):
        found[leader].append(record)
    return dict(found)


def log_fingerprint(store: Store, collection: int, seq: int) -> str:
    """Fingerprint the change log at `seq`, to detect an index built from another database."""
    row = store.db.execute(
        "SELECT last, first_seen FROM _changelog l LEFT JOIN _records ON id = last"
        " WHERE seq = ? AND l.collection = ?",
        (seq, collection),
    ).fetchone()
    return repr(row)


def mark(store: Store, collection: int) -> Mark:
    query = """SELECT coalesce((SELECT max(id) FROM _records WHERE collection = ?), 0),
                      coalesce((SELECT max(id) FROM _history), 0)"""
    return Mark(*store.db.execute(query, (collection,)).fetchone())


def changed_groups(store: Store, collection: int, since: Mark, until: Mark) -> list[int]:
    """Return the leaders of records that changed between two marks and are not gone."""
    rows = store.db.execute(
        "SELECT DISTINCT coalesce(leader, r.id) FROM _history h"
        " JOIN _records r ON r.id = h.record LEFT JOIN _group_members m ON m.record = r.id"
        " WHERE h.id > ? AND h.id <= ? AND +h.collection = ?"
        " AND kind = 'changed' AND gone_at IS NULL",
        (since.change, until.change, collection),
    )
    return [leader for (leader,) in rows]


def page_sources(store: Store, collection: int) -> dict[int, int]:
    """Return the source of each page of a collection, by record id."""
    query = "SELECT id, source FROM _records WHERE collection = ? ORDER BY id"
    return dict(store.db.execute(query, (collection,)))


def document_frequencies(store: Store, collection: int) -> str:
    query = "SELECT frequencies FROM _page_terms WHERE collection = ?"
    row = store.db.execute(query, (collection,)).fetchone()
    return str(row[0]) if row else "{}"


def save_document_frequencies(store: Store, collection: int, text: str) -> None:
    store.db.execute("INSERT OR REPLACE INTO _page_terms VALUES (?, ?)", (collection, text))
