"""Which files a collection already holds."""

from __future__ import annotations

from gleanery.store.database import Store


def held(store: Store, collection: int, path: str, digest: str) -> tuple[int, str] | None:
    """If a file is as it was when imported, return its count of records and the remarks on it."""
    query = "SELECT records, remarks FROM _imports WHERE (collection, path, digest) = (?, ?, ?)"
    row = store.db.execute(query, (collection, path, digest)).fetchone()
    return (row[0], row[1]) if row else None


def remember(
    store: Store, collection: int, path: str, digest: str, records: int, remarks: str
) -> None:
    with store.transaction() as db:
        row = (collection, path, digest, records, remarks)
        db.execute("INSERT OR REPLACE INTO _imports VALUES (?, ?, ?, ?, ?)", row)


def drop_if_unfilled(store: Store, collection: int) -> None:
    """Forget a collection that was made for files that then gave nothing."""
    with store.transaction() as db:
        db.execute(
            "DELETE FROM _collections WHERE id = ?1"
            " AND NOT EXISTS (SELECT 1 FROM _sources WHERE collection = ?1)",
            (collection,),
        )


def backdate(store: Store, first_record: int, read_at: float) -> None:
    """Have the newest records' "3分钟前" count back from when their file was saved."""
    store.db.execute("UPDATE _records SET read_at = ? WHERE id >= ?", (read_at, first_record))
