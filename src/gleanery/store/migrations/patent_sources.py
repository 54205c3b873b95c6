"""Families can come from any vendor, and years and claim numbers are numbers."""

from __future__ import annotations

from pathlib import Path
from sqlite3 import Connection

_PART = "CREATE TABLE {} (record INTEGER, position INTEGER, {}, PRIMARY KEY (record, position))"
_NEW_PARTS = {
    "_patent_cpc": "code TEXT",
    "_patent_sources": "member TEXT, field TEXT, source TEXT",
    "_patent_member_fields": "member TEXT, source TEXT, heading TEXT, value TEXT",
}
_NEW = [
    *(f"{_PART.format(*part)} WITHOUT ROWID" for part in _NEW_PARTS.items()),
    """CREATE TABLE _patent_vendor_rows (
    id INTEGER PRIMARY KEY, source TEXT NOT NULL, identity TEXT NOT NULL, number TEXT NOT NULL,
    record INTEGER, stale INTEGER NOT NULL DEFAULT 1, links TEXT NOT NULL, data TEXT NOT NULL,
    UNIQUE (source, identity))""",
    "CREATE INDEX _patent_vendor_rows_by_record ON _patent_vendor_rows (record)",
    "CREATE TABLE _patent_originals (record INTEGER PRIMARY KEY, data TEXT NOT NULL)",
    "CREATE TABLE _patent_tasks (task TEXT PRIMARY KEY) WITHOUT ROWID",
    "ALTER TABLE _us_fetches ADD COLUMN message TEXT",
]
_FAMILIES = """CREATE TABLE _patent_families (
    record INTEGER PRIMARY KEY, accession TEXT NOT NULL UNIQUE, title TEXT NOT NULL,
    priority_year INTEGER, publication_year INTEGER)"""
_CLAIMS = _PART.format("_us_claims", "number INTEGER, text TEXT, depends_on TEXT")


def migrate(db: Connection, folder: Path) -> None:
    for statement in _NEW:
        db.execute(statement)
    years = "record, accession, title, nullif(priority_year, ''), nullif(publication_year, '')"
    _retype(db, "_patent_families", _FAMILIES, years)
    _retype(db, "_us_claims", f"{_CLAIMS} WITHOUT ROWID", "*")
    cleared = [*_NEW_PARTS, "_patent_vendor_rows", "_patent_originals"]
    _extend(db, "_patent_families_dropped", "".join(f"DELETE FROM {name}; " for name in cleared))
    _extend(db, "_us_documents_dropped", "INSERT OR IGNORE INTO _patent_tasks VALUES ('regroup'); ")
    # The keys of numbers are the plug-in's to work out, which it does when it is first used.
    db.execute(
        "INSERT INTO _patent_tasks SELECT DISTINCT 'rekey' FROM _collections WHERE kind = 'patents'"
    )


def _retype(db: Connection, table: str, create: str, columns: str) -> None:
    """An INTEGER column turns the digits that are put in it into numbers."""
    db.execute(f"CREATE TABLE _retyped AS SELECT {columns} FROM {table}")
    db.execute(f"DROP TABLE {table}")
    db.execute(create)
    db.execute(f"INSERT INTO {table} SELECT * FROM _retyped")
    db.execute("DROP TABLE _retyped")


def _extend(db: Connection, trigger: str, statements: str) -> None:
    (sql,) = db.execute("SELECT sql FROM sqlite_schema WHERE name = ?", (trigger,)).fetchone()
    db.execute(f"DROP TRIGGER {trigger}")
    db.execute(f"{sql.removesuffix('END')}{statements}END")
