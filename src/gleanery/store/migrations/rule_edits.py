"""Format 2 keeps sample pages, and what it takes to treat an edit as a correction."""

from pathlib import Path
from sqlite3 import Connection

_STATEMENTS = """
CREATE TABLE _samples (
    id INTEGER PRIMARY KEY,
    source INTEGER NOT NULL REFERENCES _sources ON DELETE CASCADE,
    template INTEGER NOT NULL,
    name TEXT NOT NULL,
    pass INTEGER NOT NULL,
    url TEXT NOT NULL,
    base TEXT NOT NULL,
    encoding TEXT NOT NULL,
    text BLOB NOT NULL,
    UNIQUE (source, template, name)
);
CREATE TABLE _edits (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    source INTEGER NOT NULL REFERENCES _sources ON DELETE CASCADE,
    version INTEGER NOT NULL,
    fields TEXT NOT NULL,
    state INTEGER NOT NULL,
    corrected INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX _edits_by_source ON _edits (source);
CREATE TABLE _stale_records (
    record INTEGER NOT NULL,
    is_detail INTEGER NOT NULL,
    edit INTEGER NOT NULL REFERENCES _edits ON DELETE CASCADE,
    key INTEGER NOT NULL,
    PRIMARY KEY (record, is_detail)
) WITHOUT ROWID;
CREATE INDEX _stale_records_by_key ON _stale_records (edit, is_detail, key);
CREATE TABLE _corrections (
    id INTEGER PRIMARY KEY,
    edit INTEGER NOT NULL REFERENCES _edits ON DELETE CASCADE,
    record INTEGER NOT NULL,
    cells TEXT NOT NULL
);
CREATE INDEX _corrections_by_edit ON _corrections (edit, record)
"""


def migrate(db: Connection, folder: Path) -> None:
    for statement in _STATEMENTS.split(";"):
        db.execute(statement)
