"""The SQL view through which other programs read each collection."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from sqlite3 import Connection

_TIMES = ("first_seen", "last_seen", "changed_at", "gone_at", "missing_at")


def quoted(name: str) -> str:
    """Return a name as an SQL identifier."""
    return '"' + name.replace("\0", "").replace('"', '""') + '"'


def write(db: Connection, collection: int) -> None:
    (name,) = db.execute("SELECT name FROM _collections WHERE id = ?", (collection,)).fetchone()
    query = "SELECT id, name FROM _columns WHERE collection = ? AND NOT hidden ORDER BY id"
    # The slot is looked up as the view is read, so that a new source leaves the view as it is.
    slot = "SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id ="
    shown = [
        f"coalesce(json_extract(cells, ({slot} {column})), '') AS {quoted(label)}"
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
