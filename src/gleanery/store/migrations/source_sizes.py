"""Format 2 keeps each source's size, to tell a sudden collapse."""

from pathlib import Path
from sqlite3 import Connection


def migrate(db: Connection, folder: Path) -> None:
    db.execute(
        """CREATE TABLE _source_sizes (
            source INTEGER PRIMARY KEY REFERENCES _sources ON DELETE CASCADE,
            size INTEGER NOT NULL,
            collapsed_at REAL,
            passes INTEGER NOT NULL DEFAULT 0,
            last_pass INTEGER NOT NULL DEFAULT 0
        )"""
    )
    db.execute(
        "INSERT INTO _source_sizes (source, size)"
        " SELECT source, count(*) FROM _records r JOIN _sources s ON s.id = source"
        " WHERE complete_pass AND r.pass >= complete_pass GROUP BY source"
    )
