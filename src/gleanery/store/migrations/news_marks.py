"""Format 2 keeps how far each user has read a collection's news."""

from pathlib import Path
from sqlite3 import Connection


def migrate(db: Connection, folder: Path) -> None:
    db.execute(
        """CREATE TABLE _news_marks (
            user TEXT NOT NULL,
            collection INTEGER NOT NULL REFERENCES _collections ON DELETE CASCADE,
            record INTEGER NOT NULL,
            change INTEGER NOT NULL,
            PRIMARY KEY (user, collection)
        ) WITHOUT ROWID"""
    )
