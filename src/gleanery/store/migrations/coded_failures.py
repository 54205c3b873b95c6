"""A failed task's message is now JSON, so that it keeps its code and facts."""

from pathlib import Path
from sqlite3 import Connection


def migrate(db: Connection, folder: Path) -> None:
    db.execute("UPDATE _tasks SET message = json_quote(message) WHERE message IS NOT NULL")
