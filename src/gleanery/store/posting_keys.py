"""The keys that propose postings as reposts of each other, across the blocks of signatures."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from msgspec import json

from gleanery.store.database import Store
from gleanery.store.writer import json_array

_AMONG = "IN (SELECT value FROM json_each(:ids))"
_WITH_KEYS = """
    SELECT DISTINCT s.collection, block FROM _posting_keys k CROSS JOIN _signatures s USING (record)
    WHERE k.collection = :of AND key IN ({})
"""
_OF_BLOCKS = f"""
    SELECT key FROM _signatures s CROSS JOIN _posting_keys USING (record)
    WHERE s.collection = :of AND block {_AMONG}
"""


def save(store: Store, collection: int, keys: Mapping[int, Iterable[int]]) -> None:
    """Replace records' keys, and mark as dirty the blocks of all that shared or now share one."""
    db, records = store.db, {"ids": json_array(keys), "of": collection}
    shared = f"""
        SELECT key FROM _posting_keys own WHERE record {_AMONG} AND EXISTS (
            SELECT 1 FROM _posting_keys o
            WHERE (o.collection, o.key) = (own.collection, own.key) AND o.record != own.record)
    """
    mark_dirty = f"INSERT OR IGNORE INTO _dirty_blocks {_WITH_KEYS.format(shared)}"
    db.execute(mark_dirty, records)
    db.execute(f"DELETE FROM _posting_keys WHERE record {_AMONG}", records)
    rows = [(record, key, collection) for record, own in keys.items() for key in set(own)]
    db.executemany("INSERT INTO _posting_keys VALUES (?, ?, ?)", rows)
    db.execute(mark_dirty, records)


def has_any(store: Store, collection: int) -> bool:
    query = "SELECT 1 FROM _posting_keys WHERE collection = ? LIMIT 1"
    return store.db.execute(query, (collection,)).fetchone() is not None


def blocks_beside(store: Store, collection: int, blocks: Iterable[int]) -> set[int]:
    """Return the blocks whose records share a key with a record of these."""
    wanted = {"ids": json_array(blocks), "of": collection}
    return {block for _, block in store.db.execute(_WITH_KEYS.format(_OF_BLOCKS), wanted)}


def sharing(store: Store, collection: int, blocks: Iterable[int]) -> list[list[int]]:
    """Return, for each key in these blocks that several records have, those records."""
    rows = store.db.execute(
        "SELECT json_group_array(record) FROM _posting_keys"
        f" WHERE collection = :of AND key IN ({_OF_BLOCKS}) GROUP BY key HAVING count(*) > 1",
        {"ids": json_array(blocks), "of": collection},
    )
    return [json.decode(records, type=list[int]) for (records,) in rows]
