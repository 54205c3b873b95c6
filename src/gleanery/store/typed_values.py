"""Columns' types, and the blocks of values that tables are sorted and filtered by."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from gleanery.store import changelog
from gleanery.store.database import Store

BLOCK = 4096
"""Record ids in one block."""


def sample(store: Store, source: int, size: int) -> list[tuple[int, str]]:
    """Return the keys and cells of some records. Keys are hashes, so the lowest are a fair draw."""
    query = "SELECT key, cells FROM _records WHERE source = ? ORDER BY key LIMIT ?"
    return store.db.execute(query, (source, size)).fetchall()


def sources_changed(store: Store, collection: int, after: int) -> set[int]:
    """Return the sources whose records were added or edited after a place in the log."""
    rows = store.db.execute(
        "SELECT DISTINCT source FROM _changelog l"
        " CROSS JOIN _records r ON r.id BETWEEN first AND last"
        " WHERE l.collection = ?1 AND seq > ?2 AND kind != 'regrouped' AND +r.collection = ?1",
        (collection, after),
    )
    return {source for (source,) in rows}


def field_types(store: Store, collection: int) -> dict[int, tuple[str, str]]:
    """Return each source's cache key and inferred types."""
    rows = store.db.execute(
        "SELECT source, cache_key, types FROM _field_types JOIN _sources ON id = source"
        " WHERE collection = ?",
        (collection,),
    )
    return {source: (key, types) for source, key, types in rows}


def save_field_types(store: Store, judged: Mapping[int, tuple[str, str]]) -> None:
    rows = [(source, *key_and_types) for source, key_and_types in judged.items()]
    store.db.executemany("INSERT OR REPLACE INTO _field_types VALUES (?, ?, ?)", rows)


def written(store: Store) -> dict[int, str]:
    """Return, by column id, what the user has said about how columns are written."""
    return dict(store.db.execute("SELECT column_id, written FROM _column_types"))


def set_written(store: Store, collection: int, column: int, how: str) -> None:
    with store.transaction() as db:
        db.execute("INSERT OR REPLACE INTO _column_types VALUES (?, ?)", (column, how))
        changelog.note_all(store, collection)


def blocks_changed(store: Store, collection: int, after: int, upto: int) -> dict[int, bool]:
    """Return the blocks that the log mentions, each with whether more than its groups changed."""
    changed: dict[int, bool] = {}
    for first, last, cells in store.db.execute(
        "SELECT DISTINCT first / ?1, last / ?1, kind != 'regrouped' FROM _changelog"
        " WHERE collection = ?2 AND seq > ?3 AND seq <= ?4",
        (BLOCK, collection, after, upto),
    ):
        for block in range(first, last + 1):
            changed[block] = changed.get(block, False) or bool(cells)
    return changed


def blocks_of_source(store: Store, source: int) -> list[int]:
    query = "SELECT DISTINCT id / ? FROM _records WHERE source = ?"
    return [block for (block,) in store.db.execute(query, (BLOCK, source))]


def block_records(store: Store, collection: int, block: int) -> Iterator[tuple[Any, ...]]:
    """Yield id, leader, source, first_seen, changed_at, gone_at, read_at and cells."""
    return store.db.execute(
        "SELECT id, coalesce(leader, id), source, first_seen, changed_at, gone_at, read_at, cells"
        " FROM _records r LEFT JOIN _group_members ON record = id"
        " WHERE id BETWEEN ? AND ? AND +r.collection = ? ORDER BY id",
        (block * BLOCK, (block + 1) * BLOCK - 1, collection),
    )


def block_members(store: Store, collection: int, block: int) -> list[tuple[int, int]]:
    """Return each grouped record of a block with its leader."""
    query = (
        "SELECT record, leader FROM _group_members WHERE record BETWEEN ? AND ? AND collection = ?"
    )
    return store.db.execute(query, (block * BLOCK, (block + 1) * BLOCK - 1, collection)).fetchall()


def save_block(store: Store, collection: int, block: int, parts: Mapping[str, bytes]) -> None:
    store.db.executemany(
        "INSERT OR REPLACE INTO _value_blocks VALUES (?, ?, ?, ?)",
        [(collection, part, block, data) for part, data in parts.items()],
    )


def keep_parts(store: Store, collection: int, parts: Iterable[str]) -> None:
    """Delete the blocks of columns that are no more."""
    query = "SELECT DISTINCT part FROM _value_blocks WHERE collection = ?"
    held = {part for (part,) in store.db.execute(query, (collection,))}
    store.db.executemany(
        "DELETE FROM _value_blocks WHERE collection = ? AND part = ?",
        [(collection, part) for part in held.difference(parts)],
    )


def read_part(store: Store, collection: int, part: str) -> Iterator[tuple[int, bytes]]:
    query = "SELECT block, data FROM _value_blocks WHERE collection = ? AND part = ? ORDER BY block"
    return store.db.execute(query, (collection, part))


def read_block(store: Store, collection: int, part: str, block: int) -> bytes:
    query = "SELECT data FROM _value_blocks WHERE (collection, part, block) = (?, ?, ?)"
    row = store.db.execute(query, (collection, part, block)).fetchone()
    return bytes(row[0]) if row else b""


def value_types(store: Store, collection: int) -> str:
    query = "SELECT types FROM _value_types WHERE collection = ?"
    row = store.db.execute(query, (collection,)).fetchone()
    return str(row[0]) if row else "{}"


def save_value_types(store: Store, collection: int, text: str) -> None:
    store.db.execute("INSERT OR REPLACE INTO _value_types VALUES (?, ?)", (collection, text))


@contextmanager
def snapshot(store: Store) -> Iterator[None]:
    """Have every read in the block see the same commit. It holds up no writer."""
    db = store.db
    if db.in_transaction:
        yield
        return
    db.execute("BEGIN")
    try:
        yield
    finally:
        db.rollback()
