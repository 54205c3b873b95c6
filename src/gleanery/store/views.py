"""The SQL view through which other programs read each collection."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from sqlite3 import Connection

from msgspec import json

_TIMES = ("first_seen", "last_seen", "changed_at", "gone_at", "missing_at")


def quoted(name: str) -> str:
    """Return a name as an SQL identifier."""
    return '"' + name.replace("\0", "").replace('"', '""') + '"'


def write(db: Connection, collection: int) -> None:
    (name,) = db.execute("SELECT name FROM _collections WHERE id = ?", (collection,)).fetchone()
    query = "SELECT id, name FROM _columns WHERE collection = ? AND NOT hidden ORDER BY id"
    # The slot is looked up as the view is read, so that a new source leaves the view as it is.
    slot = "SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id ="
    derived = "SELECT column_id, name FROM _fact_columns WHERE collection = ? AND derived"
    facts = {
        column: f"""(SELECT json_extract(facts, '$."{fact}"') FROM _facts WHERE record = r.id), """
        for column, fact in db.execute(derived, (collection,))
    }
    shown = [
        f"coalesce(json_extract(cells, ({slot} {column})), {facts.get(column, '')}'')"
        f" AS {quoted(label)}"
        for column, label in db.execute(query, (collection,))
    ]
    shown += [
        "id AS _id",
        "(SELECT address FROM _sources WHERE id = source) AS _source",
        "url AS _url",
        "copies AS _copies",
        "coalesce((SELECT leader FROM _group_members WHERE record = id), id) AS _group",
        *(f"datetime({time}, 'unixepoch') AS _{time}" for time in _TIMES),
    ]
    db.execute(f"DROP VIEW IF EXISTS {quoted(name)}")
    db.execute(
        f"CREATE VIEW {quoted(name)} AS SELECT {', '.join(shown)}"
        f" FROM _records r WHERE collection = {collection}"
    )


def write_child(db: Connection, child_table: int) -> None:
    """No collection's name has a slash, so the view's name is free."""
    query = (
        "SELECT c.name || '/' || t.name, headings FROM _child_tables t"
        " JOIN _collections c ON c.id = collection WHERE t.id = ?"
    )
    name, headings = db.execute(query, (child_table,)).fetchone()
    shown = [
        f"coalesce(json_extract(cells, '$[{at}]'), '') AS {quoted(heading)}"
        for at, heading in enumerate(json.decode(headings))
    ]
    db.execute(f"DROP VIEW IF EXISTS {quoted(name)}")
    db.execute(
        f"CREATE VIEW {quoted(name)} AS SELECT record AS _id, position + 1 AS _row,"
        f" {', '.join(shown)} FROM _child_rows WHERE child_table = {child_table}"
    )


def drop(db: Connection, collection: int, name: str) -> None:
    query = "SELECT ? || '/' || name FROM _child_tables WHERE collection = ?"
    for (view,) in [(name,), *db.execute(query, (name, collection))]:
        db.execute(f"DROP VIEW IF EXISTS {quoted(view)}")


@contextmanager
def set_aside(db: Connection) -> Iterator[None]:
    """Drop the collections' and the user's views for a migration, and then make them again.

    SQLite alters no table while any view is broken, as a user's may have been for long.
    """
    held = db.execute(
        "SELECT type, name, sql FROM sqlite_schema WHERE tbl_name IN"
        " (SELECT name FROM sqlite_schema WHERE type = 'view' AND name NOT GLOB '_*')"
        " ORDER BY type DESC"
    ).fetchall()
    for kind, name, _ in held:
        db.execute(f"DROP {kind} IF EXISTS {quoted(name)}")
    yield
    for *_, sql in held:
        db.execute(sql)
    for (collection,) in db.execute("SELECT DISTINCT collection FROM _columns").fetchall():
        write(db, collection)
