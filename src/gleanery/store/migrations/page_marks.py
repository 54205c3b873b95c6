"""Format 2 keeps the user's marks on the pages of a topic crawl."""

from pathlib import Path
from sqlite3 import Connection


def migrate(db: Connection, folder: Path) -> None:
    db.execute(
        """CREATE TABLE _marks (
            record INTEGER PRIMARY KEY,
            collection INTEGER NOT NULL REFERENCES _collections ON DELETE CASCADE,
            relevant INTEGER NOT NULL,
            was_off_topic INTEGER NOT NULL
        )"""
    )
