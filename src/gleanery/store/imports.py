"""Which files a collection already holds."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from gleanery.store.database import Store
from gleanery.store.records import decode_cells


class Imported(NamedTuple):
    """What is kept of a file's last import."""

    reading: str
    """The digest of its content, with the options that it was read by."""
    records: int
    remarks: str


def held(store: Store, collection: int, path: str) -> Imported | None:
    query = "SELECT digest, records, remarks FROM _imports WHERE (collection, path) = (?, ?)"
    row = store.db.execute(query, (collection, path)).fetchone()
    return Imported(*row) if row else None


def remember(store: Store, collection: int, path: str, imported: Imported) -> None:
    with store.transaction() as db:
        row = (collection, path, *imported)
        db.execute("INSERT OR REPLACE INTO _imports VALUES (?, ?, ?, ?, ?)", row)


def stored_cells(store: Store, source: int, limit: int = -1) -> Iterator[tuple[int, list[str]]]:
    """Yield the id and the cells of a source's records, oldest first."""
    query = "SELECT id, cells FROM _records WHERE source = ? ORDER BY id LIMIT ?"
    for record, cells in store.db.execute(query, (source, limit)):
        yield record, decode_cells(cells)


def forget_identity(store: Store, source: int) -> None:
    """Have a source's records keyed anew by its next pass, as their cells were corrected."""
    store.db.execute("UPDATE _sources SET identity = '' WHERE id = ?", (source,))


def drop_if_unfilled(store: Store, collection: int) -> None:
    """Forget a collection that was made for files that then gave nothing."""
    with store.transaction() as db:
        db.execute(
            "DELETE FROM _collections WHERE id = ?1"
            " AND NOT EXISTS (SELECT 1 FROM _sources WHERE collection = ?1)",
            (collection,),
        )


def paths(store: Store, collection: int) -> list[str]:
    query = "SELECT path FROM _imports WHERE collection = ? ORDER BY path DESC"
    return [path for (path,) in store.db.execute(query, (collection,))]


def url_of(store: Store, source: int) -> str:
    """Return the URL or file that one of a source's records came from."""
    query = "SELECT url FROM _records WHERE source = ? LIMIT 1"
    return str(next(store.db.execute(query, (source,)), ("",))[0])
