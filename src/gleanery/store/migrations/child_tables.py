"""Format 2 keeps the tables inside detail pages, and their attachments."""

from pathlib import Path
from sqlite3 import Connection

_TABLES = """
CREATE TABLE _detail_pages (
    record INTEGER PRIMARY KEY,
    collection INTEGER NOT NULL REFERENCES _collections ON DELETE CASCADE,
    stamp INTEGER NOT NULL
);
CREATE TABLE _child_tables (
    id INTEGER PRIMARY KEY,
    collection INTEGER NOT NULL REFERENCES _collections ON DELETE CASCADE,
    name TEXT NOT NULL COLLATE NOCASE,
    headings TEXT NOT NULL,
    UNIQUE (collection, name)
);
CREATE TABLE _child_rows (
    child_table INTEGER NOT NULL REFERENCES _child_tables ON DELETE CASCADE,
    record INTEGER NOT NULL,
    position INTEGER NOT NULL,
    cells TEXT NOT NULL,
    PRIMARY KEY (record, child_table, position)
) WITHOUT ROWID;
CREATE TABLE _attachments (
    record INTEGER NOT NULL,
    position INTEGER NOT NULL,
    collection INTEGER NOT NULL REFERENCES _collections ON DELETE CASCADE,
    name TEXT NOT NULL,
    url TEXT NOT NULL,
    digest TEXT NOT NULL,
    problem TEXT NOT NULL,
    PRIMARY KEY (record, position)
) WITHOUT ROWID;
CREATE INDEX _attachments_by_url ON _attachments (collection, url);
CREATE TABLE _attachment_files (
    collection INTEGER NOT NULL REFERENCES _collections ON DELETE CASCADE,
    digest TEXT NOT NULL,
    path TEXT NOT NULL,
    text TEXT NOT NULL,
    PRIMARY KEY (collection, digest)
);
"""


def migrate(db: Connection, folder: Path) -> None:
    for statement in _TABLES.split(";"):
        db.execute(statement)
