"""The rows of the tables inside records' own pages, such as a notice's lots."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence

from gleanery.store import changelog, views
from gleanery.store.columns import MAX_COLUMNS
from gleanery.store.database import Store
from gleanery.store.records import decode_cells
from gleanery.store.writer import json_array, to_json

ChildRows = Mapping[str, Sequence[Mapping[str, str]]]
"""One record's rows, by the names of their tables. A row maps headings to cells."""

MOST_TABLES = 50
"""In one collection. The rows of any further table go into `OTHER`, under their own headings."""
OTHER = "table"
FILES = "files"
"""The table that shows a record's attachments."""


def headings(store: Store, collection: int) -> dict[str, list[str]]:
    """Return the headings of each of a collection's child tables."""
    query = "SELECT name, headings FROM _child_tables WHERE collection = ? ORDER BY name"
    return {name: decode_cells(text) for name, text in store.db.execute(query, (collection,))}


def put(store: Store, collection: int, record: int, tables: ChildRows) -> int:
    """Replace a record's rows, and return how many cells there was no column left for."""
    db, lost = store.db, 0
    new: dict[int, list[str]] = {}
    for name, rows in tables.items():
        table, known = _table(store, collection, name, {h: None for row in rows for h in row})
        for row in rows:
            cells = [row.get(heading, "") for heading in known]
            lost += sum(map(bool, row.values())) - sum(map(bool, cells))
            while cells and not cells[-1]:  # So that a later heading changes no stored row.
                cells.pop()
            new.setdefault(table, []).append(to_json(cells))
    wanted = [(table, at, row) for table in sorted(new) for at, row in enumerate(new[table])]
    query = "SELECT child_table, position, cells FROM _child_rows WHERE record = ? ORDER BY 1, 2"
    if db.execute(query, (record,)).fetchall() != wanted:
        db.execute("DELETE FROM _child_rows WHERE record = ?", (record,))
        db.executemany(f"INSERT INTO _child_rows VALUES (?, {record}, ?, ?)", wanted)
        changelog.note_range(store, collection, "edited", record, record)
    return lost


def rows_of(store: Store, records: Iterable[int]) -> dict[int, dict[str, list[dict[str, str]]]]:
    """Return the child rows of those of these records that have any, without empty cells."""
    rows = store.db.execute(
        "SELECT record, name, headings, cells FROM _child_rows JOIN _child_tables"
        " ON id = child_table WHERE record IN (SELECT value FROM json_each(?))"
        " ORDER BY record, name, position",
        (json_array(records),),
    )
    found: dict[int, dict[str, list[dict[str, str]]]] = {}
    for record, name, *texts in rows:
        row = {name: cell for name, cell in zip(*map(decode_cells, texts), strict=False) if cell}
        found.setdefault(record, {}).setdefault(name, []).append(row)
    return found


def lines(
    store: Store, collection: int, name: str, records: Iterable[int]
) -> Iterator[tuple[int, list[str]]]:
    """Yield one table's rows with their records, in the order of `records`."""
    rows = store.db.execute(
        "SELECT record, cells FROM json_each(?3) j CROSS JOIN _child_rows ON record = j.value"
        " WHERE child_table = (SELECT id FROM _child_tables WHERE collection = ?1 AND name = ?2)"
        " ORDER BY j.key, position",
        (collection, name, json_array(records)),
    )
    return ((record, decode_cells(cells)) for record, cells in rows)


def _table(
    store: Store, collection: int, name: str, wanted: Iterable[str]
) -> tuple[int, list[str]]:
    """Return a table's id and headings, adding what it lacks."""
    db = store.db
    query = "SELECT id, headings FROM _child_tables WHERE collection = ? AND name = ?"
    if not (found := db.execute(query, (collection, name)).fetchone()):
        if name not in (OTHER, FILES) and len(headings(store, collection)) >= MOST_TABLES:
            return _table(store, collection, OTHER, wanted)
        insert = "INSERT INTO _child_tables (collection, name, headings) VALUES (?, ?, '[]')"
        found = db.execute(insert, (collection, name)).lastrowid, "[]"
    table, known = found[0], decode_cells(found[1])
    if added := [heading for heading in wanted if heading not in known][: MAX_COLUMNS - len(known)]:
        known += added
        db.execute("UPDATE _child_tables SET headings = ? WHERE id = ?", (to_json(known), table))
        views.write_child(db, table)
    return table, known
