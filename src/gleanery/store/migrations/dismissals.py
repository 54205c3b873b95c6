"""Format 2 remembers the look-alikes that the user dismissed."""

from pathlib import Path
from sqlite3 import Connection


def migrate(db: Connection, folder: Path) -> None:
    db.execute(
        """CREATE TABLE _dismissals (
            collection INTEGER NOT NULL REFERENCES _collections ON DELETE CASCADE,
            dismissal INTEGER NOT NULL,
            record INTEGER NOT NULL,
            PRIMARY KEY (collection, dismissal, record)
        ) WITHOUT ROWID"""
    )
