"""Groups of duplicates: records' signatures, their leaders, and the user's decisions."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from msgspec import json

from gleanery.store import changelog
from gleanery.store.database import Store
from gleanery.store.writer import json_array

_AMONG = "IN (SELECT value FROM json_each(:ids))"
_SCREENED = "screened groups"


class Decision(NamedTuple):
    split: bool
    manual_group: int | None = None


def chosen_columns(store: Store, collection: int) -> list[int]:
    """Return the ids of the columns that the user chose to compare records by."""
    query = "SELECT columns FROM _grouping WHERE collection = ?"
    return json.decode(next(store.db.execute(query, (collection,)), ("[]",))[0], type=list[int])


def choose_columns(store: Store, collection: int, columns: Sequence[int]) -> None:
    query = "INSERT OR REPLACE INTO _grouping (collection, columns) VALUES (?, ?)"
    store.db.execute(query, (collection, json_array(columns)))


def stored_cells(
    store: Store, collection: int, ids: Iterable[int]
) -> list[tuple[int, int, bytes, float]]:
    """Return (id, source, cells, time of reading) for those ids that are the collection's."""
    return store.db.execute(
        "SELECT id, source, CAST(cells AS BLOB), read_at FROM _records"
        f" WHERE id {_AMONG} AND +collection = :of",
        {"ids": json_array(ids), "of": collection},
    ).fetchall()


def save_signatures(
    store: Store, collection: int, signatures: Sequence[tuple[int, int, int, int, int]]
) -> None:
    """Store (record, block, exact, shape, size), and mark the blocks left or joined as dirty."""
    # A record with no equal, and with none of another shape in its block, changes no group.
    # Each test is one look in the index, however large the block.
    beside = "SELECT 1 FROM _signatures o WHERE (o.collection, o.block) = (s.collection, s.block)"
    mark_dirty = f"""
        INSERT OR IGNORE INTO _dirty_blocks SELECT collection, block FROM _signatures s
        WHERE record {_AMONG} AND (
            EXISTS (SELECT 1 FROM _group_members m WHERE m.record = s.record)
            OR exact != 0 AND EXISTS ({beside} AND o.record != s.record
                                      AND (o.shape, o.exact) = (s.shape, s.exact))
            OR EXISTS ({beside} AND o.shape < s.shape) OR EXISTS ({beside} AND o.shape > s.shape))
    """
    records = {"ids": json_array(signature[0] for signature in signatures)}
    store.db.execute(mark_dirty, records)
    store.db.executemany(
        "INSERT OR REPLACE INTO _signatures (record, block, exact, shape, size, collection)"
        f" VALUES (?, ?, ?, ?, ?, {collection})",
        signatures,
    )
    store.db.execute(mark_dirty, records)


def has_signatures(store: Store, collection: int) -> bool:
    query = "SELECT 1 FROM _signatures WHERE collection = ? LIMIT 1"
    return store.db.execute(query, (collection,)).fetchone() is not None


def is_screened(store: Store, collection: int) -> bool:
    """Whether records that could have no duplicate were left without signatures."""
    query = "SELECT 1 FROM _cursors WHERE consumer = ? AND collection = ?"
    return store.db.execute(query, (_SCREENED, collection)).fetchone() is not None


def mark_screened(store: Store, collection: int, screened: bool) -> None:
    """Keep a cursor at the start of the log for as long as signatures are owed."""
    add = "INSERT INTO _cursors VALUES (?, ?, 0)"
    remove = "DELETE FROM _cursors WHERE consumer = ? AND collection = ?"
    store.db.execute(add if screened else remove, (_SCREENED, collection))


def dirty_blocks(store: Store, collection: int, limit: int) -> list[int]:
    query = "SELECT block FROM _dirty_blocks WHERE collection = ? LIMIT ?"
    return [block for (block,) in store.db.execute(query, (collection, limit))]


def count_dirty(store: Store, collection: int) -> int:
    query = "SELECT count(*) FROM _dirty_blocks WHERE collection = ?"
    return int(store.db.execute(query, (collection,)).fetchone()[0])


def blocks_with_joins(store: Store, collection: int) -> set[int]:
    rows = store.db.execute(
        "SELECT block FROM _decisions d CROSS JOIN _signatures USING (record)"
        " WHERE d.collection = ? AND manual_group IS NOT NULL",
        (collection,),
    )
    return {block for (block,) in rows}


def signatures_in(
    store: Store, collection: int, blocks: Iterable[int]
) -> Iterator[tuple[int, int, int, int]]:
    """Yield (block, record, exact, shape), block by block."""
    return store.db.execute(
        "SELECT block, record, exact, shape FROM _signatures"
        f" WHERE collection = :of AND block {_AMONG} ORDER BY block",
        {"ids": json_array(blocks), "of": collection},
    )


def leaders_in(store: Store, collection: int, blocks: Iterable[int]) -> dict[int, int]:
    """Return the leader of each record in these blocks that is in a group."""
    rows = store.db.execute(
        "SELECT record, leader FROM _signatures s CROSS JOIN _group_members USING (record)"
        f" WHERE s.collection = :of AND block {_AMONG}",
        {"ids": json_array(blocks), "of": collection},
    )
    return dict(rows)


def ranks(store: Store, records: Iterable[int]) -> dict[int, tuple[int, int, int]]:
    """Return what sorts first the record that should lead: live, then fullest, then oldest."""
    rows = store.db.execute(
        "SELECT gone_at IS NOT NULL, -size, id FROM _records CROSS JOIN _signatures ON record = id"
        f" WHERE id {_AMONG}",
        {"ids": json_array(records)},
    )
    return {row[2]: row for row in rows}


def save_leaders(
    store: Store,
    collection: int,
    blocks: Iterable[int],
    old: Mapping[int, int],
    new: Mapping[int, int],
) -> None:
    """Replace the leaders that these blocks' records had, and log the records concerned."""
    moved = [record for record in old.keys() | new.keys() if old.get(record) != new.get(record)]
    with store.transaction() as db:
        db.executemany(
            "DELETE FROM _group_members WHERE record = ?", [(r,) for r in moved if r not in new]
        )
        db.executemany(
            "INSERT OR REPLACE INTO _group_members VALUES (?, ?, ?)",
            [(record, new[record], collection) for record in moved if record in new],
        )
        leaders = [side[record] for record in moved for side in (old, new) if record in side]
        changelog.note(store, collection, "regrouped", moved + leaders)
        db.execute(
            f"DELETE FROM _dirty_blocks WHERE collection = :of AND block {_AMONG}",
            {"ids": json_array(blocks), "of": collection},
        )


def decisions(store: Store, collection: int) -> dict[int, Decision]:
    query = "SELECT record, split, manual_group FROM _decisions WHERE collection = ?"
    rows = store.db.execute(query, (collection,))
    return {record: Decision(bool(split), joined) for record, split, joined in rows}


def decide(store: Store, collection: int, decided: Mapping[int, Decision]) -> None:
    """Record decisions, and mark the blocks of all the records concerned as dirty."""
    concerned = {"ids": json_array(with_group_members(store, decided))}
    with store.transaction() as db:
        db.executemany(
            "INSERT OR REPLACE INTO _decisions VALUES (?, ?, ?, ?)",
            [(record, collection, *decision) for record, decision in decided.items()],
        )
        db.execute("DELETE FROM _decisions WHERE NOT split AND manual_group IS NULL")
        db.execute(
            "INSERT OR IGNORE INTO _dirty_blocks"
            f" SELECT collection, block FROM _signatures WHERE record {_AMONG}",
            concerned,
        )


def dismiss(store: Store, collection: int, records: Iterable[int]) -> None:
    """Record that these are all different things."""
    query = "SELECT coalesce(max(dismissal), 0) + 1 FROM _dismissals WHERE collection = ?"
    with store.transaction() as db:
        (number,) = db.execute(query, (collection,)).fetchone()
        rows = [(collection, number, record) for record in set(records)]
        db.executemany("INSERT INTO _dismissals VALUES (?, ?, ?)", rows)


def forget_dismissals(store: Store, collection: int, records: Iterable[int]) -> None:
    with store.transaction() as db:
        db.execute(
            f"DELETE FROM _dismissals WHERE collection = :of AND record {_AMONG}",
            {"ids": json_array(records), "of": collection},
        )


def dismissals(store: Store, collection: int) -> list[tuple[int, int]]:
    """Return (leader, dismissal): what was said of a record holds for its whole group."""
    return store.db.execute(
        "SELECT coalesce(leader, record), dismissal FROM _dismissals d"
        " LEFT JOIN _group_members USING (record) WHERE d.collection = ?",
        (collection,),
    ).fetchall()


def members(store: Store, records: Iterable[int]) -> list[tuple[int, int, int]]:
    """Return (leader, record, source) for these records and all that are in a group with one."""
    return store.db.execute(
        "SELECT coalesce(leader, id), id, source FROM _records"
        f" LEFT JOIN _group_members ON record = id WHERE id {_AMONG}",
        {"ids": json_array(with_group_members(store, records))},
    ).fetchall()


def with_group_members(store: Store, records: Iterable[int]) -> list[int]:
    """Return these records and all that are in a group with one of them."""
    rows = store.db.execute(
        "SELECT value FROM json_each(:ids) UNION SELECT record FROM _group_members"
        f" WHERE leader IN (SELECT leader FROM _group_members WHERE record {_AMONG})",
        {"ids": json_array(records)},
    )
    return [record for (record,) in rows]


def listed(store: Store, collection: int, limit: int, offset: int) -> list[list[int]]:
    """Return some of a collection's groups, the largest first. A negative limit is none."""
    rows = store.db.execute(
        "SELECT json_group_array(record) FROM _group_members WHERE collection = ? GROUP BY leader"
        " ORDER BY count(*) DESC, leader LIMIT ? OFFSET ?",
        (collection, limit, offset),
    )
    return [json.decode(records, type=list[int]) for (records,) in rows]


def totals(store: Store, collection: int) -> tuple[int, int]:
    """Return how many groups a collection has, and how many records are in them."""
    query = "SELECT count(DISTINCT leader), count(*) FROM _group_members WHERE collection = ?"
    groups, records = store.db.execute(query, (collection,)).fetchone()
    return groups, records


def newest_leaders(store: Store, collection: int, limit: int) -> tuple[list[int], int]:
    """Return the newest records that lead a group or stand alone, and how many there are in all."""
    leading = (
        "FROM _records LEFT JOIN _group_members ON record = id"
        " WHERE _records.collection = ? AND coalesce(leader, id) = id"
    )
    rows = store.db.execute(f"SELECT id {leading} ORDER BY id DESC LIMIT ?", (collection, limit))
    newest = sorted(record for (record,) in rows)
    return newest, store.db.execute(f"SELECT count(*) {leading}", (collection,)).fetchone()[0]
