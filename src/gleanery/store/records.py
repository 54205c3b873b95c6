"""Reading records and their history."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from operator import itemgetter
from typing import Any, Literal

from msgspec import Struct, json

from gleanery.errors import NotFoundError
from gleanery.store import catalog, columns, facts
from gleanery.store.database import Store

decode_cells = json.Decoder(list[str]).decode

_CHUNK = 2000
_SELECT = """
    SELECT id, source, cells, url, first_seen, last_seen, read_at, changed_at, gone_at, copies,
           coalesce(leader, id), missing_at
    FROM _records LEFT JOIN _group_members ON record = id
"""


def on_topic(record: str) -> str:
    """Return SQL that leaves out of the news the pages that a topic crawl judged irrelevant."""
    return f"NOT EXISTS (SELECT 1 FROM _pages p WHERE p.record = {record} AND off_topic)"


class Record(Struct, gc=False):
    """One row, with where and when it was seen. Times are seconds since 1970."""

    id: int
    fields: dict[str, str]
    source: str
    url: str
    first_seen: float
    last_seen: float
    read_at: float
    changed_at: float | None
    gone_at: float | None
    copies: int
    group: int
    """The id of the record that stands for its group: its own, when it is alone or leads."""
    missing_at: float | None = None
    """Set from when one complete pass has missed it, until it is back or gone."""


class Row(Struct, gc=False):
    """The part of a record that is indexed, which is quicker to read than the whole."""

    id: int
    cells: Sequence[str]
    """One for each column."""
    source: str
    read_at: float
    is_present: bool
    group: int


class Event(Struct):
    """Something that happened to a record after it was first seen."""

    record: int
    at: float
    kind: Literal["changed", "missing", "gone", "back"]
    changes: dict[str, tuple[str, str]]
    """Old and new text, by column."""


class Reader:
    """Reads one collection's records under its columns as they are when the reader is made."""

    def __init__(
        self, store: Store, collection: int, chosen: list[columns.Column] | None = None
    ) -> None:
        self._store = store
        self._collection = collection
        self._slots: dict[int, list[int]] = {}
        self._pickers: dict[int, Callable[[list[str]], Sequence[str]]] = {}
        self._addresses: dict[int, str] = {}
        self.columns = columns.columns(store, collection) if chosen is None else chosen
        self.names = [column.name for column in self.columns]
        derived = {c.column: c.name for c in facts.fact_columns(store, collection) if c.derived}
        self._facts = {at: derived[c.id] for at, c in enumerate(self.columns) if c.id in derived}
        self._read_sources()

    def standard_names(self) -> dict[str, int]:
        """Return the ids of those of its columns that also answer to a standard fact's name."""
        own = {column.id for column in self.columns}
        named = columns.standard_names(self._store, self._collection)
        return {name: column for name, column in named.items() if column in own}

    def with_facts(
        self, ids: Sequence[int], sources: Iterable[int], rows: Sequence[Sequence[str]]
    ) -> Sequence[Sequence[str]]:
        """Add records' standard facts to their `values`, where their sources have no such field."""
        if not self._facts:
            return rows
        found, filled = facts.of_records(self._store, ids), list(map(list, rows))
        for record, source, row in zip(ids, sources, filled, strict=False):
            stated, slots = found.get(record, {}), self._slots[source]
            for at, name in self._facts.items():
                row[at] = stated.get(name, "") if slots[at] < 0 else row[at]
        return filled

    def values(self, source: int, cells: str | bytes) -> Sequence[str]:
        """Turn a stored `cells` into one text per column."""
        if source not in self._pickers:
            self._read_sources()
        return self._pickers[source](decode_cells(cells))

    def arranged(self, source: int, rows: list[list[str]]) -> Sequence[Sequence[str]]:
        """Do as `values` does for many records' cells, once they are decoded."""
        if source not in self._pickers:
            self._read_sources()
        width = len(self.columns)
        if self._slots[source] == list(range(width)) and set(map(len, rows)) == {width}:
            return rows
        return list(map(self._pickers[source], rows))

    def by_id(self, ids: Iterable[int]) -> list[Record]:
        """Return those of these records that are in the collection, in order of id."""
        query = (
            f"{_SELECT} WHERE id IN (SELECT value FROM json_each(?)) AND +_records.collection = ?"
        )
        found = self._store.db.execute(query, (json.encode(list(ids)).decode(), self._collection))
        return self._records(found.fetchall())

    def rows(self, ids: Iterable[int]) -> list[Row]:
        """Do as `by_id` does."""
        # As bytes, the cells are spared a decoding that the JSON reader would undo.
        query = """
            SELECT id, source, CAST(cells AS BLOB), read_at, gone_at IS NULL, coalesce(leader, id)
            FROM _records LEFT JOIN _group_members ON record = id
            WHERE id IN (SELECT value FROM json_each(?)) AND +_records.collection = ?
        """
        wanted = json.encode(list(ids)).decode()
        if not (found := self._store.db.execute(query, (wanted, self._collection)).fetchall()):
            return []
        ids, sources, stored, *rest = zip(*found, strict=True)
        cells = self.with_facts(ids, sources, list(map(self.values, sources, stored)))
        return list(map(Row, ids, cells, map(self._addresses.__getitem__, sources), *rest))

    def __iter__(self) -> Iterator[Record]:
        # Chunks hold no read open, so the caller may write as it goes.
        query = f"{_SELECT} WHERE _records.collection = ? AND id > ? ORDER BY id LIMIT {_CHUNK}"
        after = 0
        while rows := self._store.db.execute(query, (self._collection, after)).fetchall():
            yield from self._records(rows)
            after = rows[-1][0]

    def history(self, record: int, after: int = 0, until: int = 2**62) -> list[Event]:
        """Return a record's events, or those between two of the history's ids."""
        return self._events("record = ? AND h.id > ? AND h.id <= ?", (record, after, until), -1)

    def events_since(self, since: float, limit: int) -> list[Event]:
        return self._events(f"at >= ? AND {on_topic('r.id')}", (since,), limit)

    def new_since(self, since: float, limit: int) -> list[Record]:
        """Return the newest records that were first seen since then, oldest first."""
        query = (
            f"{_SELECT} WHERE _records.collection = ? AND {on_topic('id')} ORDER BY id DESC LIMIT ?"
        )
        newest = self._records(self._store.db.execute(query, (self._collection, limit)).fetchall())
        return [record for record in newest if record.first_seen >= since][::-1]

    def _events(self, condition: str, values: Sequence[float], limit: int) -> list[Event]:
        rows = self._store.db.execute(
            "SELECT record, at, kind, source, old, new"
            " FROM _history h JOIN _records r ON r.id = record"
            f" WHERE h.collection = ? AND {condition} ORDER BY h.id LIMIT ?",
            (self._collection, *values, limit),
        ).fetchall()
        return [Event(record, at, kind, self._changes(*cells)) for record, at, kind, *cells in rows]

    def _changes(self, source: int, old: str | None, new: str | None) -> dict[str, tuple[str, str]]:
        if old is None or new is None:
            return {}
        cells = zip(self.names, self.values(source, old), self.values(source, new), strict=True)
        return {name: (before, after) for name, before, after in cells if before != after}

    def _records(self, rows: list[Any]) -> list[Record]:
        own = [self.values(row[1], row[2]) for row in rows]
        values = self.with_facts([row[0] for row in rows], (row[1] for row in rows), own)
        return [
            Record(
                row[0], dict(zip(self.names, cells, strict=True)), self._addresses[row[1]], *row[3:]
            )
            for row, cells in zip(rows, values, strict=True)
        ]

    def _read_sources(self) -> None:
        places = {
            (f.source, f.column): f.slot for f in columns.fields(self._store, self._collection)
        }
        for source in catalog.sources(self._store, self._collection):
            self._addresses[source.id] = source.address
            self._slots[source.id] = [places.get((source.id, c.id), -1) for c in self.columns]
            self._pickers[source.id] = _picker(self._slots[source.id])


def _picker(slots: list[int]) -> Callable[[list[str]], Sequence[str]]:
    # The padding stands for fields newer than the record and, as slot -1, for absent columns.
    padding = [""] * (max(slots, default=0) + 2)
    if len(slots) < 2:
        return lambda cells: [(cells + padding)[slot] for slot in slots]
    pick = itemgetter(*slots)
    return lambda cells: pick(cells + padding)


def collection_of(store: Store, record: int) -> int:
    query = "SELECT collection FROM _records WHERE id = ?"
    row = store.db.execute(query, (record,)).fetchone() if 0 < record < 2**63 else None
    if row is None:
        raise NotFoundError("store.no_record", record=record)
    return int(row[0])


def last_id(store: Store) -> int:
    """Return the highest id that was ever given out."""
    query = """SELECT max(coalesce((SELECT max(id) FROM _records), 0),
                          coalesce((SELECT max(id) FROM _retired_ids), 0))"""
    return int(store.db.execute(query).fetchone()[0])


def count(store: Store, collection: int) -> int:
    query = "SELECT count(*) FROM _records WHERE collection = ?"
    return int(store.db.execute(query, (collection,)).fetchone()[0])


def count_of_source(store: Store, source: int) -> int:
    query = "SELECT count(*) FROM _records WHERE source = ?"
    return int(store.db.execute(query, (source,)).fetchone()[0])


def count_in_pass(store: Store, source: catalog.Source) -> int:
    """Return how many rows the source has shown in its current pass, identical ones included."""
    query = "SELECT total(copies) FROM _records WHERE source = ? AND pass = ?"
    return int(store.db.execute(query, (source.id, source.pass_number)).fetchone()[0])


def recent_cells(store: Store, source: int, slots: Sequence[int], limit: int) -> list[list[str]]:
    """Return some of the rows that a source last showed, with the cells of these slots."""
    pick = _picker(list(slots))
    query = "SELECT cells FROM _records WHERE source = ? ORDER BY pass DESC, id LIMIT ?"
    return [
        list(pick(decode_cells(cells))) for (cells,) in store.db.execute(query, (source, limit))
    ]
