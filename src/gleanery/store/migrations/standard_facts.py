"""Format 2 derives standard facts, finds reposts by them, and sends saved searches' matches."""

from pathlib import Path
from sqlite3 import Connection

_TABLES = """
CREATE TABLE _fact_sources (
    source INTEGER PRIMARY KEY REFERENCES _sources ON DELETE CASCADE,
    domain TEXT NOT NULL,
    holders TEXT NOT NULL
);
CREATE TABLE _fact_columns (
    collection INTEGER NOT NULL REFERENCES _collections ON DELETE CASCADE,
    name TEXT NOT NULL,
    column_id INTEGER NOT NULL REFERENCES _columns ON DELETE CASCADE,
    derived INTEGER NOT NULL,
    type TEXT NOT NULL,
    unit_of TEXT NOT NULL,
    value_type TEXT NOT NULL,
    PRIMARY KEY (collection, name)
) WITHOUT ROWID;
CREATE TABLE _facts (
    record INTEGER PRIMARY KEY,
    collection INTEGER NOT NULL REFERENCES _collections ON DELETE CASCADE,
    link TEXT NOT NULL,
    facts TEXT NOT NULL
);
CREATE INDEX _facts_by_link ON _facts (collection, link);
CREATE TABLE _posting_keys (
    record INTEGER NOT NULL,
    key INTEGER NOT NULL,
    collection INTEGER NOT NULL REFERENCES _collections ON DELETE CASCADE,
    PRIMARY KEY (record, key)
) WITHOUT ROWID;
CREATE INDEX _posting_keys_by_key ON _posting_keys (collection, key);
CREATE TABLE _alerts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    user TEXT NOT NULL,
    query TEXT NOT NULL,
    collection INTEGER REFERENCES _collections ON DELETE CASCADE
);
CREATE TABLE _alerted (
    alert INTEGER NOT NULL REFERENCES _alerts ON DELETE CASCADE,
    target INTEGER NOT NULL,
    record INTEGER NOT NULL,
    PRIMARY KEY (alert, target, record)
) WITHOUT ROWID;
"""


def migrate(db: Connection, folder: Path) -> None:
    for statement in _TABLES.split(";"):
        db.execute(statement)
