"""Format 2 names its tables and columns in the field's usual terms."""

from pathlib import Path
from sqlite3 import Connection

_TABLES = {
    "_errands": "_background_jobs",
    "_lessons": "_observations",
    "_lined_up": "_alignments",
    "_log": "_changelog",
    "_members": "_group_members",
    "_retired": "_retired_ids",
    "_unsettled": "_dirty_blocks",
    "_value_readings": "_value_types",
}
_COLUMNS = [
    ("_alignments", "stamp", "cache_key"),
    ("_anchors", "address", "url_hash"),
    ("_background_jobs", "errand", "job"),
    ("_decisions", "party", "manual_group"),
    ("_field_types", "stamp", "cache_key"),
    ("_imports", "address", "path"),
    ("_observations", "lesson", "observation"),
    ("_page_terms", "census", "frequencies"),
    ("_pages", "address", "url_hash"),
    ("_rules", "sketch", "baseline"),
    ("_value_types", "readings", "types"),
]
_INDEXES = {
    "_lessons_by_source": "_observations_by_source ON _observations (source)",
    "_log_by_collection": "_changelog_by_collection ON _changelog (collection)",
    "_members_by_leader": "_group_members_by_leader ON _group_members (leader)",
    "_pages_by_address": "_pages_by_url ON _pages (collection, url_hash, off_topic)",
}


def migrate(db: Connection, folder: Path) -> None:
    for old, new in _TABLES.items():
        db.execute(f"ALTER TABLE {old} RENAME TO {new}")
    for table, old, new in _COLUMNS:
        db.execute(f"ALTER TABLE {table} RENAME COLUMN {old} TO {new}")
    db.execute("ALTER TABLE _grouping DROP COLUMN basis")
    for old, new in _INDEXES.items():
        db.execute(f"DROP INDEX {old}")
        db.execute(f"CREATE INDEX {new}")
