"""A list's state holds a verdict and its first page's counts, in place of a flag and a total."""

from __future__ import annotations

import json
import sqlite3
from pathlib import Path


def migrate(db: sqlite3.Connection, folder: Path) -> None:
    query = "SELECT id, state FROM _sources WHERE state LIKE '%is_whole%'"
    for source, text in db.execute(query).fetchall():
        state = json.loads(text)
        state["first"] = {"total": state.pop("stated", None)}
        if state.pop("is_whole", False):
            state["verdict"] = {"message": "it was read to its end", "is_whole": True}
        db.execute("UPDATE _sources SET state = ? WHERE id = ?", (json.dumps(state), source))
