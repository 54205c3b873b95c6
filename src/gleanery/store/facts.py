"""Records' standard facts, and the columns that show them or already hold them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from msgspec import json

from gleanery.store.database import Store

_AMONG = "IN (SELECT value FROM json_each(?))"
_decode_facts = json.Decoder(dict[str, str]).decode


class SourceDomain(NamedTuple):
    domain: str
    holders: dict[str, int]
    """For each fact that one of the source's fields holds, that field's slot."""


class FactColumn(NamedTuple):
    name: str
    """The standard name. The column may have another."""
    column: int
    derived: bool
    type: str
    unit_of: str = ""
    value_type: str = "{}"


def domains(store: Store, collection: int) -> dict[int, SourceDomain]:
    rows = store.db.execute(
        "SELECT source, domain, holders FROM _fact_sources JOIN _sources ON id = source"
        " WHERE collection = ?",
        (collection,),
    )
    return {source: SourceDomain(name, json.decode(holders)) for source, name, holders in rows}


def save_domains(store: Store, collection: int, found: Mapping[int, SourceDomain]) -> None:
    owned = "SELECT id FROM _sources WHERE collection = ?"
    store.db.execute(f"DELETE FROM _fact_sources WHERE source IN ({owned})", (collection,))
    rows = [(source, one.domain, _json(one.holders)) for source, one in found.items()]
    store.db.executemany("INSERT INTO _fact_sources VALUES (?, ?, ?)", rows)


def fact_columns(store: Store, collection: int) -> list[FactColumn]:
    query = (
        "SELECT name, column_id, derived, type, unit_of, value_type FROM _fact_columns"
        " WHERE collection = ?"
    )
    return [FactColumn(*row) for row in store.db.execute(query, (collection,))]


def save_fact_columns(store: Store, collection: int, wanted: Iterable[FactColumn]) -> None:
    """Replace them, and delete the columns that only showed a fact which is no longer wanted."""
    db = store.db
    earlier = _json([one.column for one in fact_columns(store, collection)])
    db.execute("DELETE FROM _fact_columns WHERE collection = ?", (collection,))
    db.executemany(f"INSERT INTO _fact_columns VALUES ({collection}, ?, ?, ?, ?, ?, ?)", wanted)
    db.execute(
        f"DELETE FROM _columns WHERE id {_AMONG} AND id NOT IN"
        " (SELECT column_id FROM _fields UNION SELECT column_id FROM _fact_columns)",
        (earlier,),
    )


def of_records(store: Store, records: Iterable[int]) -> dict[int, dict[str, str]]:
    query = f"SELECT record, facts FROM _facts WHERE record {_AMONG}"
    rows = store.db.execute(query, (_json(list(records)),))
    return {record: _decode_facts(facts) for record, facts in rows}


def with_sources(
    store: Store, collection: int, records: Iterable[int]
) -> list[tuple[int, int, dict[str, str]]]:
    """Return the id, source and facts of those of these records that are the collection's."""
    rows = store.db.execute(
        "SELECT id, source, coalesce(facts, '{}') FROM _records r LEFT JOIN _facts ON record = id"
        f" WHERE id {_AMONG} AND +r.collection = ?",
        (_json(list(records)), collection),
    )
    return [(record, source, _decode_facts(facts)) for record, source, facts in rows]


def save(
    store: Store, collection: int, found: Mapping[int, tuple[str, dict[str, str]]]
) -> list[int]:
    """Store records' links and facts, and return the records whose facts this changed."""
    earlier = of_records(store, found)
    changed = [record for record, (_, facts) in found.items() if facts != earlier.get(record, {})]
    rows = [(record, link, _json(facts)) for record, (link, facts) in found.items()]
    store.db.executemany(f"INSERT OR REPLACE INTO _facts VALUES (?, {collection}, ?, ?)", rows)
    return changed


def forget(store: Store, collection: int) -> None:
    store.db.execute("DELETE FROM _facts WHERE collection = ?", (collection,))


def sample_ids(store: Store, source: int, size: int) -> list[int]:
    """Keys are hashes, so the lowest are a fair draw."""
    query = "SELECT id FROM _records WHERE source = ? ORDER BY key LIMIT ?"
    return [record for (record,) in store.db.execute(query, (source, size))]


def sources_before(store: Store, collection: int, seq: int) -> set[int]:
    """Return the sources that had records at some place in the change log."""
    rows = store.db.execute(
        "SELECT DISTINCT source FROM _records WHERE collection = ?1 AND id <= (SELECT max(last)"
        " FROM _changelog WHERE collection = ?1 AND kind = 'added' AND seq <= ?2)",
        (collection, seq),
    )
    return {source for (source,) in rows}


def sample(store: Store, collection: int, name: str, size: int) -> list[str]:
    """Return the newest values of one fact."""
    query = (
        "SELECT json_extract(facts, ?1) AS value FROM _records CROSS JOIN _facts ON record = id"
        " WHERE _records.collection = ?2 AND value IS NOT NULL ORDER BY id DESC LIMIT ?3"
    )
    return [value for (value,) in store.db.execute(query, (f'$."{name}"', collection, size))]


def linked(store: Store, record: int) -> list[int]:
    """Return the other records of a record's collection that are about the same matter."""
    rows = store.db.execute(
        "SELECT o.record FROM _facts f JOIN _facts o USING (collection, link)"
        " WHERE f.record = ? AND link != '' AND o.record != f.record ORDER BY 1",
        (record,),
    )
    return [other for (other,) in rows]


def _json(value: object) -> str:
    return json.encode(value).decode()
