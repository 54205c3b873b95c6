"""Format 2 marks missing records, holds differences for review, and keeps a file's equal lines."""

from pathlib import Path
from sqlite3 import Connection

_DIFFERENCES = """CREATE TABLE _differences (
    record INTEGER PRIMARY KEY,
    source INTEGER NOT NULL REFERENCES _sources ON DELETE CASCADE,
    old TEXT NOT NULL,
    new TEXT NOT NULL,
    at REAL NOT NULL,
    elapsed REAL NOT NULL,
    claim REAL,
    verdict INTEGER NOT NULL
)"""
_TABLE_FILES = """SELECT s.id FROM _sources s JOIN _collections c ON c.id = collection
    WHERE kind = 'list' AND options = '' AND s.id NOT IN (SELECT source FROM _source_rules)"""
_COPIED = "collection, source, key, pass, first_seen, last_seen, read_at, changed_at, url, cells"


def migrate(db: Connection, folder: Path) -> None:
    db.execute(_DIFFERENCES)
    db.execute("CREATE INDEX _differences_by_source ON _differences (source, verdict)")
    db.execute("ALTER TABLE _sources ADD COLUMN evidence TEXT NOT NULL DEFAULT ''")
    db.execute(
        "UPDATE _sources SET evidence = json_object('first_pass_after_upgrade', pass + 1)"
        " WHERE id IN (SELECT source FROM _source_rules)"
    )
    db.execute("ALTER TABLE _sources ADD COLUMN format_1_pass INTEGER NOT NULL DEFAULT 0")
    db.execute("ALTER TABLE _records ADD COLUMN missing_at REAL")
    db.execute(
        "UPDATE _records SET missing_at = last_seen WHERE gone_at IS NULL"
        " AND pass < (SELECT complete_pass FROM _sources WHERE id = source)"
    )
    db.execute(f"UPDATE _sources SET format_1_pass = pass WHERE id IN ({_TABLE_FILES})")
    # So that a file which is imported again gets back what was taken out of its cells.
    db.execute("UPDATE _imports SET digest = 'x' || digest")
    _expand_copies(db)


def _expand_copies(db: Connection) -> None:
    """Format 1 kept a file's equal lines as one record with a count."""
    (last,) = db.execute(
        "SELECT max(id) FROM (SELECT max(id) AS id FROM _records UNION SELECT id FROM _retired_ids)"
    ).fetchone()
    query = f"""SELECT id, collection, copies FROM _records
        WHERE copies > 1 AND source IN ({_TABLE_FILES})"""
    for record, collection, copies in db.execute(query).fetchall():
        ids = range(last + 1, last + copies)
        last = ids[-1]
        db.executemany(
            f"INSERT INTO _records (id, {_COPIED}) SELECT ?, {_COPIED} FROM _records WHERE id = ?",
            [(new, record) for new in ids],
        )
        db.execute("UPDATE _records SET copies = 1 WHERE id = ?", (record,))
        db.execute(
            "INSERT INTO _changelog (collection, kind, first, last) VALUES (?, 'added', ?, ?)",
            (collection, ids[0], last),
        )
