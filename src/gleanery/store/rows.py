"""Records as the lines of a table: in bulk, with their groups, and by what changed."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import groupby, islice
from operator import itemgetter
from typing import Any, NamedTuple

from msgspec import json

from gleanery.store.database import Store

_SHARED = (
    "read_at, leader, source, url, copies, first_seen, last_seen, changed_at, gone_at, missing_at"
)
_MEMBERS = "LEFT JOIN _group_members ON record = r.id"
_CHUNK = 400
_PROBE = 100
_decode_rows = json.Decoder(list[list[str]]).decode


class RecordBlock(NamedTuple):
    """Neighbouring records that share all but their cells, as those of one page or file do."""

    ids: list[int]
    cells: list[list[str]]
    read_at: float
    leader: int | None
    source: int
    url: str
    copies: int
    first_seen: float
    last_seen: float
    changed_at: float | None
    gone_at: float | None
    missing_at: float | None


class GroupSummary(NamedTuple):
    """What a group's records amount to."""

    size: int
    sources: list[int]
    first_seen: float
    last_seen: float
    gone_at: float | None
    """When the last of its records went, if all have."""
    missing_at: float | None
    """When the last of them went missing, if none is listed and not all are gone."""


def runs(store: Store, collection: int, ids: Iterable[int] | None) -> Iterator[RecordBlock]:
    """Yield all of a collection's records, or these in this order."""
    selected = f"SELECT r.id, CAST(cells AS BLOB), {_SHARED}"
    if ids is not None:
        query = (
            f"{selected} FROM json_each(?) j CROSS JOIN _records r ON r.id = j.value {_MEMBERS}"
            " WHERE +r.collection = ? ORDER BY j.key"
        )
        remaining = iter(ids)
        while chunk := list(islice(remaining, _CHUNK)):
            yield from _as_runs(store.db.execute(query, (json.encode(chunk).decode(), collection)))
        return
    rest = f"FROM _records r {_MEMBERS} WHERE r.collection = ? AND r.id > ?"
    after = 0
    query = f"{selected} {rest} ORDER BY r.id LIMIT {_PROBE}"
    while found := list(_as_runs(store.db.execute(query, (collection, after)))):
        yield from found
        after = found[-1].ids[-1]
        # A file's rows go on alike for thousands, and SQLite joins them four times as fast.
        while len(found) == 1 and (run := _long_run(store, rest, collection, after, found[0][2:])):
            yield run
            after = run.ids[-1]


def _as_runs(rows: Iterable[tuple[Any, ...]]) -> Iterator[RecordBlock]:
    for shared, alike in groupby(rows, itemgetter(slice(2, None))):
        ids, cells = zip(*map(itemgetter(0, 1), alike), strict=True)
        yield RecordBlock(list(ids), _decode_rows(b"[%s]" % b",".join(cells)), *shared)


def _long_run(
    store: Store, rest: str, collection: int, after: int, shared: tuple[Any, ...]
) -> RecordBlock | None:
    """Return the next records, up to the first that differs in what they share."""
    marks = ", ".join("?" * len(shared))
    (end,) = store.db.execute(
        f"SELECT r.id {rest} AND (r.id > ? OR ({_SHARED}) IS NOT ({marks})) ORDER BY r.id LIMIT 1",
        (collection, after, after + _CHUNK, *shared),
    ).fetchone() or (after + _CHUNK + 1,)
    ids, cells = store.db.execute(
        "SELECT json_group_array(id), CAST('[' || group_concat(cells) || ']' AS BLOB)"
        " FROM _records WHERE collection = ? AND id > ? AND id < ?",
        (collection, after, end),
    ).fetchone()
    return RecordBlock(json.decode(ids), _decode_rows(cells), *shared) if cells else None


def has_groups(store: Store, collection: int) -> bool:
    query = "SELECT 1 FROM _group_members JOIN _records r ON r.id = record WHERE +r.collection = ?"
    return store.db.execute(query, (collection,)).fetchone() is not None


def count_absent(store: Store, collection: int) -> tuple[int, int]:
    """Return how many records are gone, and how many are missing."""
    query = "SELECT count(gone_at), count(missing_at) FROM _records WHERE collection = ?"
    gone, missing = store.db.execute(query, (collection,)).fetchone()
    return gone, missing


def group(store: Store, leader: int) -> GroupSummary | None:
    """Sum up the group that a record leads, or return None if it is alone."""
    size, sources, *times = store.db.execute(
        "SELECT count(*), group_concat(DISTINCT source), min(first_seen), max(last_seen),"
        " CASE WHEN count(gone_at) = count(*) THEN max(gone_at) END,"
        " CASE WHEN count(coalesce(gone_at, missing_at)) = count(*) THEN max(missing_at) END"
        " FROM _group_members JOIN _records ON id = record WHERE leader = ?",
        (leader,),
    ).fetchone()
    return GroupSummary(size, sorted(map(int, sources.split(","))), *times) if size else None


def touched_since(store: Store, collection: int, since: float) -> Iterator[tuple[Any, ...]]:
    """Yield id, leader and whether it changed or came back, for each record with news."""
    return store.db.execute(
        "WITH altered AS (SELECT record FROM _history WHERE collection = ?1 AND at >= ?2"
        " AND kind IN ('changed', 'back'))"
        " SELECT id, leader, id IN altered FROM _records r LEFT JOIN _group_members ON record = id"
        " WHERE r.collection = ?1 AND "
        " (first_seen >= ?2 OR coalesce(gone_at, missing_at) >= ?2 OR id IN altered)"
        " ORDER BY id",
        (collection, since),
    )


def all_left_since(store: Store, leader: int, since: float) -> bool:
    """Whether all of a group's records are missing or gone, the last of them since some time."""
    query = """SELECT count(coalesce(gone_at, missing_at)) = count(*)
                      AND max(coalesce(gone_at, missing_at)) >= ?
               FROM _group_members JOIN _records ON id = record WHERE leader = ?"""
    return bool(store.db.execute(query, (since, leader)).fetchone()[0])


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


def alignment_key(store: Store, collection: int) -> str | None:
    """Return the cache key of the last schema matching."""
    query = "SELECT cache_key FROM _alignments WHERE collection = ?"
    row = store.db.execute(query, (collection,)).fetchone()
    return str(row[0]) if row else None


def save_alignment_key(store: Store, collection: int, key: str) -> None:
    store.db.execute("INSERT OR REPLACE INTO _alignments VALUES (?, ?)", (collection, key))
