"""A collection's columns, and how each source's fields map onto them."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from msgspec import Struct, json

from gleanery.errors import LimitError, NotFoundError, UsageError
from gleanery.store import changelog, facts, users, views
from gleanery.store.database import Store
from gleanery.strings import unique_name

# SQLite allows a view 2,000 columns.
MAX_COLUMNS = 1900


class Column(Struct, frozen=True):
    id: int
    name: str
    hidden: bool


class Field(Struct, frozen=True):
    """One position in a source's cells, under the name that its rule or file gave it."""

    source: int
    slot: int
    name: str
    column: int
    drifts: bool


def columns(store: Store, collection: int, *, hidden: bool = False) -> list[Column]:
    query = "SELECT id, name, hidden FROM _columns WHERE collection = ? AND hidden <= ? ORDER BY id"
    rows = store.db.execute(query, (collection, hidden))
    return [Column(number, name, bool(is_hidden)) for number, name, is_hidden in rows]


def get(store: Store, collection: int, name: str) -> Column:
    """Find a column by its name in any letter case, or by that of a standard fact in it."""
    known = columns(store, collection, hidden=True)
    matches = [column for column in known if column.name.casefold() == name.casefold()]
    meant = None if matches else standard_names(store, collection).get(name.casefold())
    if not (matches := matches or [column for column in known if column.id == meant]):
        raise NotFoundError("store.no_column", name=name, known=[one.name for one in known])
    return min(matches, key=lambda column: column.name != name)


def standard_names(store: Store, collection: int) -> dict[str, int]:
    """Return the id of the column that each standard fact's name stands for."""
    return {one.name.casefold(): one.column for one in facts.fact_columns(store, collection)}


def fields(store: Store, collection: int) -> list[Field]:
    rows = store.db.execute(
        "SELECT source, slot, name, column_id, drifts FROM _fields"
        " WHERE source IN (SELECT id FROM _sources WHERE collection = ?) ORDER BY source, slot",
        (collection,),
    )
    return [
        Field(source, slot, name, column, bool(drifts))
        for source, slot, name, column, drifts in rows
    ]


def slots(
    store: Store,
    collection: int,
    source: int,
    names: Sequence[str],
    drifting: Collection[str] = (),
    hidden: Collection[str] = (),
) -> list[int]:
    """Return where a source keeps these fields, giving each new one a slot and a column.

    A column that is made for a `hidden` field starts out hidden.
    """
    db = store.db
    # Each detail page comes through here, with a few of what may be hundreds of fields.
    found = db.execute(
        "SELECT name, slot FROM _fields"
        " WHERE source = ? AND NOT drifts AND name IN (SELECT value FROM json_each(?))",
        (source, json.encode([*names]).decode()),
    )
    if len(slot_of := dict(found.fetchall())) == len(names) and not drifting:
        return [slot_of[name] for name in names]
    rows = db.execute("SELECT name, slot, column_id FROM _fields WHERE source = ?", (source,))
    known = {name: (slot, column) for name, slot, column in rows}
    missing = [name for name in dict.fromkeys(names) if name not in known]
    taken = {column for _, column in known.values()}
    before = columns(store, collection) if missing else []
    for name in missing:
        column = _column_for(store, collection, name, taken)
        if name in hidden:
            is_new = "id NOT IN (SELECT column_id FROM _fields)"
            db.execute(f"UPDATE _columns SET hidden = 1 WHERE id = ? AND {is_new}", (column,))
        taken.add(column)
        known[name] = (len(known), column)
        db.execute(
            "INSERT INTO _fields (source, name, slot, column_id) VALUES (?, ?, ?, ?)",
            (source, name, *known[name]),
        )
    db.executemany(
        "UPDATE _fields SET drifts = ?1 WHERE source = ?2 AND slot = ?3 AND drifts != ?1",
        [(name in drifting, source, known[name][0]) for name in names],
    )
    if missing and columns(store, collection) != before:
        views.write(store.db, collection)
    return [known[name][0] for name in names]


def add(store: Store, collection: int, name: str) -> int:
    """Make a column under this name, numbered if the name is taken, and return its id."""
    used = {column.name for column in columns(store, collection, hidden=True)}
    if len(used) >= MAX_COLUMNS:
        raise LimitError("store.too_many_columns", most=MAX_COLUMNS)
    # Names that start with an underscore are kept for bookkeeping.
    free = unique_name(name.lstrip("_") or "column", used.__contains__)
    query = "INSERT INTO _columns (collection, name) VALUES (?, ?)"
    return store.db.execute(query, (collection, free)).lastrowid or 0


def rename(store: Store, collection: int, column: Column, name: str) -> None:
    name = name.strip()
    others = {c.name for c in columns(store, collection, hidden=True) if c.id != column.id}
    if not name or name.startswith("_") or name in others:
        raise UsageError("store.bad_column_name", column=column.name, name=name)
    with store.transaction() as db:
        db.execute("UPDATE _columns SET name = ? WHERE id = ?", (name, column.id))
        users.follow_column(store, collection, column.name, name)
        _changed(store, collection)


def hide(store: Store, collection: int, column: Column, *, hidden: bool = True) -> None:
    """Drop a column from view, or bring it back. Its cells stay stored."""
    with store.transaction() as db:
        db.execute("UPDATE _columns SET hidden = ? WHERE id = ?", (hidden, column.id))
        _changed(store, collection)


def remap(store: Store, collection: int, moves: Sequence[tuple[Field, int]]) -> None:
    """Point fields at other columns, and delete the columns that this leaves empty."""
    with store.transaction() as db:
        db.executemany(
            "UPDATE _fields SET column_id = ? WHERE source = ? AND slot = ?",
            [(column, field.source, field.slot) for field, column in moves],
        )
        placed = [(field.source, field.column) for field in fields(store, collection)]
        if len(set(placed)) < len(placed):
            raise UsageError("store.both_filled")
        emptied = {field.column for field, _ in moves} - {column for _, column in placed}
        db.executemany("DELETE FROM _columns WHERE id = ?", [(column,) for column in emptied])
        _changed(store, collection)


def follow_sources(store: Store, collection: int) -> None:
    """Put the columns in the order of the sources' fields, making anew those out of place."""
    placed, last = fields(store, collection), 0
    names = {column.id: column.name for column in columns(store, collection)}
    homes = {}
    for column in dict.fromkeys(field.column for field in placed if field.column in names):
        if column < last:
            store.db.execute("UPDATE _columns SET name = '_' || id WHERE id = ?", (column,))
            homes[column] = add(store, collection, names[column])
        last = homes.get(column, column)
    if homes:
        remap(store, collection, [(f, homes[f.column]) for f in placed if f.column in homes])


def _column_for(store: Store, collection: int, name: str, taken: set[int]) -> int:
    """Follow another source's field of this name, as its column may have been renamed since."""
    rows = store.db.execute(
        "SELECT column_id FROM _fields JOIN _sources ON id = source"
        " WHERE collection = ?1 AND name = ?2"
        " UNION ALL SELECT id FROM _columns WHERE collection = ?1 AND name = ?2",
        (collection, name),
    )
    free = next((column for (column,) in rows if column not in taken), None)
    rows.close()
    return free or add(store, collection, name)


def _changed(store: Store, collection: int) -> None:
    views.write(store.db, collection)
    changelog.note_all(store, collection)
