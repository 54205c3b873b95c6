"""Saved searches' alerts, and the records that each of their URLs has been told of."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from msgspec import Struct, json
from xxhash import xxh3_64_intdigest

from gleanery.store import secrets
from gleanery.store.database import Store


class SearchAlert(Struct, frozen=True):
    """Where a saved search's new matches are sent."""

    id: int
    user: str
    query: str
    collection: str | None
    urls: list[str]


def alerts(store: Store, user: str | None = None) -> list[SearchAlert]:
    rows = store.db.execute(
        "SELECT a.id, user, query, name FROM _alerts a LEFT JOIN _collections c"
        " ON c.id = collection WHERE user = coalesce(?, user) ORDER BY a.id",
        (user,),
    )
    return [
        SearchAlert(id_, owner, query, name, secrets.load_targets(store, id_))
        for id_, owner, query, name in rows.fetchall()
    ]


def add(
    store: Store, user: str, query: str, collection: int | None, url: str, known: Sequence[int]
) -> int:
    """Give a search one more URL, which is not to be told of the `known` records."""
    with store.transaction() as db:
        key = (user, query, collection)
        same = "SELECT id FROM _alerts WHERE (user, query, collection) IS (?, ?, ?)"
        new = "INSERT INTO _alerts VALUES (NULL, ?, ?, ?) RETURNING id"
        (alert,), *_ = db.execute(same, key).fetchall() or db.execute(new, key).fetchall()
        if url not in (urls := secrets.load_targets(store, alert)):
            mark_told(store, alert, url, known)
            secrets.save_targets(store, alert, [*urls, url])
    return int(alert)


def remove(store: Store, alert: int, url: str | None) -> None:
    """Take one URL from an alert, or all. It ends with its last."""
    with store.transaction() as db:
        left = [one for one in secrets.load_targets(store, alert) if url not in (None, one)]
        secrets.save_targets(store, alert, left)
        if url and left:
            db.execute("DELETE FROM _alerted WHERE (alert, target) = (?, ?)", (alert, _hash(url)))
        else:
            db.execute("DELETE FROM _alerts WHERE id = ?", (alert,))


def remove_where(store: Store, condition: str, *values: object) -> None:
    for (alert,) in store.db.execute(
        f"SELECT id FROM _alerts WHERE {condition}", values
    ).fetchall():
        remove(store, alert, None)


def reword(store: Store, search: tuple[str, str, int | None], query: str) -> None:
    """Give another query to the alert of a user, query and collection."""
    change = "UPDATE _alerts SET query = ? WHERE (user, query, collection) IS (?, ?, ?)"
    store.db.execute(change, (query, *search))


def copy(store: Store, search: tuple[str, str], query: str, collection: int) -> None:
    """Have a user's alert for all collections go on in one of them under another query."""
    told = "SELECT record FROM _alerted WHERE (alert, target) = (?, ?)"
    for alert in alerts(store, search[0]):
        for url in alert.urls if (alert.query, alert.collection) == (search[1], None) else ():
            known = [record for (record,) in store.db.execute(told, (alert.id, _hash(url)))]
            add(store, alert.user, query, collection, url, known)


def untold(store: Store, alert: int, url: str, matches: Sequence[int]) -> list[int]:
    """Return the matches that are still listed, and of which no copy has been told to a URL."""
    rows = store.db.execute(
        "SELECT id FROM _records r WHERE id IN (SELECT value FROM json_each(?3) EXCEPT"
        " SELECT coalesce(leader, record) FROM _alerted LEFT JOIN _group_members USING (record)"
        " WHERE (alert, target) = (?1, ?2))"
        " AND (gone_at IS NULL OR EXISTS (SELECT 1 FROM _group_members JOIN _records copy"
        " ON copy.id = record WHERE leader = r.id AND copy.gone_at IS NULL)) ORDER BY id",
        (alert, _hash(url), json.encode(matches).decode()),
    )
    return [record for (record,) in rows]


def mark_told(store: Store, alert: int, url: str, records: Iterable[int]) -> None:
    # The alert may have been removed while its message was on the way.
    store.db.execute(
        "INSERT OR IGNORE INTO _alerted SELECT a.id, ?, value FROM _alerts a, json_each(?)"
        " WHERE a.id = ?",
        (_hash(url), json.encode(list(records)).decode(), alert),
    )


def _hash(url: str) -> int:
    return xxh3_64_intdigest(url.encode()) >> 1
