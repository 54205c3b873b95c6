"""Records as the lines of a table: in bulk, with their groups, and by what changed."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any, NamedTuple

from msgspec import json

from gleanery.store.database import Store

_LINE = """r.id, cells, read_at, leader, source, url, copies,
           first_seen, last_seen, changed_at, gone_at"""


class GroupSummary(NamedTuple):
    """What a group's records amount to."""

    size: int
    sources: list[int]
    first_seen: float
    last_seen: float
    gone_at: float | None
    """When the last of its records went, if all have."""


def lines(store: Store, collection: int, ids: Iterable[int] | None) -> Iterator[tuple[Any, ...]]:
    """Yield `_LINE` for all of a collection's records, or for these in this order."""
    members = "LEFT JOIN _group_members ON record = r.id"
    if ids is None:
        query = f"SELECT {_LINE} FROM _records r {members} WHERE r.collection = ? ORDER BY r.id"
        yield from store.db.execute(query, (collection,))
        return
    remaining = iter(ids)
    while chunk := list(islice(remaining, 2000)):
        yield from store.db.execute(
            f"SELECT {_LINE} FROM json_each(?) j CROSS JOIN _records r ON r.id = j.value {members}"
            " WHERE +r.collection = ? ORDER BY j.key",
            (json.encode(chunk).decode(), collection),
        )


def group(store: Store, leader: int) -> GroupSummary | None:
    """Sum up the group that a record leads, or return None if it is alone."""
    size, sources, *times = store.db.execute(
        "SELECT count(*), group_concat(DISTINCT source), min(first_seen), max(last_seen),"
        " CASE WHEN count(gone_at) = count(*) THEN max(gone_at) END"
        " FROM _group_members JOIN _records ON id = record WHERE leader = ?",
        (leader,),
    ).fetchone()
    return GroupSummary(size, sorted(map(int, sources.split(","))), *times) if size else None


def touched_since(store: Store, collection: int, since: float) -> Iterator[tuple[Any, ...]]:
    """Yield id, leader and whether it changed or came back, for what is new, changed or gone."""
    return store.db.execute(
        "WITH altered AS (SELECT record FROM _history WHERE collection = ?1 AND at >= ?2"
        " AND kind != 'gone')"
        " SELECT id, leader, id IN altered FROM _records r LEFT JOIN _group_members ON record = id"
        " WHERE r.collection = ?1 AND (first_seen >= ?2 OR gone_at >= ?2 OR id IN altered)"
        " ORDER BY id",
        (collection, since),
    )


def cells_before(store: Store, record: int, since: float) -> str | None:
    """Return a record's cells as they were at some time, if they have changed since."""
    row = store.db.execute(
        "SELECT old FROM _history WHERE record = ? AND at >= ? AND kind = 'changed' ORDER BY id",
        (record, since),
    ).fetchone()
    return str(row[0]) if row else None


def pinned(store: Store) -> set[tuple[int, int]]:
    """Return the source and slot of each field that the user has placed."""
    return set(store.db.execute("SELECT source, slot FROM _pinned_fields"))


def pin(store: Store, fields: Iterable[tuple[int, int]]) -> None:
    store.db.executemany("INSERT OR IGNORE INTO _pinned_fields VALUES (?, ?)", fields)


def rule_ids(store: Store) -> dict[int, int]:
    """Return the current rule of each source that has one."""
    return dict(store.db.execute("SELECT source, rule FROM _source_rules ORDER BY id"))


def count_up_to(store: Store, sources: Iterable[int], most: int) -> int:
    (count,) = store.db.execute(
        "SELECT count(*) FROM (SELECT 1 FROM _records"
        " WHERE source IN (SELECT value FROM json_each(?)) LIMIT ?)",
        (json.encode(list(sources)).decode(), most),
    ).fetchone()
    return int(count)


def lined_up(store: Store, collection: int) -> str | None:
    """Return the stamp of the sources as they were when their columns were last lined up."""
    query = "SELECT cache_key FROM _alignments WHERE collection = ?"
    row = store.db.execute(query, (collection,)).fetchone()
    return str(row[0]) if row else None


def save_lined_up(store: Store, collection: int, stamp: str) -> None:
    store.db.execute("INSERT OR REPLACE INTO _alignments VALUES (?, ?)", (collection, stamp))
