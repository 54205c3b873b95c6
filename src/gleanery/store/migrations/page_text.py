"""Format 2 notes how each page's text was read. Format 1 kept hidden text in it."""

from pathlib import Path
from sqlite3 import Connection


def migrate(db: Connection, folder: Path) -> None:
    db.execute("ALTER TABLE _pages ADD COLUMN text_version INTEGER NOT NULL DEFAULT 1")
