"""The files that records' pages link to, and the text of those that were downloaded."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from xxhash import xxh3_128_hexdigest

from gleanery.store import catalog, changelog, children
from gleanery.store.children import FILES
from gleanery.store.database import Store
from gleanery.store.writer import json_array


class Link(NamedTuple):
    name: str
    url: str
    digest: str
    """Of its file, once that is downloaded."""


def links_of(store: Store, record: int) -> list[Link]:
    query = "SELECT name, url, digest FROM _attachments WHERE record = ? ORDER BY position"
    return [Link(*row) for row in store.db.execute(query, (record,))]


def put(store: Store, collection: int, record: int, files: Sequence[tuple[str, str]]) -> None:
    """Replace a record's links, each a name and a URL. What is known of a URL carries over."""
    db, rows = store.db, []
    query = "SELECT digest, problem FROM _attachments WHERE collection = ? AND url = ? LIMIT 1"
    for position, (name, url) in enumerate(files):
        known = db.execute(query, (collection, url)).fetchone() or ("", "")
        rows.append((record, position, collection, name, url, *known))
    db.execute("DELETE FROM _attachments WHERE record = ?", (record,))
    db.executemany("INSERT INTO _attachments VALUES (?, ?, ?, ?, ?, ?, ?)", rows)


def rows(store: Store, record: int) -> list[dict[str, str]]:
    """Return a record's rows of the child table."""
    found = store.db.execute(
        "SELECT name, url, coalesce(path, ''), problem FROM _attachments"
        " LEFT JOIN _attachment_files USING (collection, digest)"
        " WHERE record = ? ORDER BY position",
        (record,),
    )
    return [dict(zip(("name", "url", "path", "problem"), row, strict=True)) for row in found]


def is_held(store: Store, collection: int, url: str) -> bool:
    query = "SELECT 1 FROM _attachments WHERE collection = ? AND url = ? AND digest != ''"
    return store.db.execute(query, (collection, url)).fetchone() is not None


def keep(store: Store, collection: int, data: bytes, suffix: str, text: str) -> str:
    """Store a file, unless it is held already, and return its digest."""
    digest = xxh3_128_hexdigest(data)
    path = f"{catalog.files_folder(collection)}/{digest}{suffix}"
    insert = "INSERT OR IGNORE INTO _attachment_files VALUES (?, ?, ?, ?)"
    if store.db.execute(insert, (collection, digest, path, text)).rowcount:
        # Until this transaction commits nothing names the file, so half of one does no harm.
        (store.folder / path).parent.mkdir(parents=True, exist_ok=True)
        (store.folder / path).write_bytes(data)
    return digest


def settle(store: Store, collection: int, url: str, digest: str, problem: str) -> None:
    """Say what became of a URL, for every record that links to it."""
    changed = store.db.execute(
        "UPDATE _attachments SET digest = ?3, problem = ?4"
        " WHERE collection = ?1 AND url = ?2 AND (digest, problem) != (?3, ?4) RETURNING record",
        (collection, url, digest, problem),
    )
    records = [record for (record,) in changed.fetchall()]
    held = children.rows_of(store, records)
    for record in records:
        children.put(store, collection, record, held.get(record, {}) | {FILES: rows(store, record)})
    changelog.note(store, collection, "edited", records)


def texts_of(store: Store, records: Iterable[int]) -> dict[int, list[tuple[str, str]]]:
    """Return the name and text of each file that has been read, for the records that have any."""
    rows = store.db.execute(
        "SELECT record, name, text, min(position) FROM _attachments"
        " JOIN _attachment_files USING (collection, digest)"
        " WHERE record IN (SELECT value FROM json_each(?)) AND text != ''"
        " GROUP BY record, digest ORDER BY 1, 4",
        (json_array(records),),
    )
    found: dict[int, list[tuple[str, str]]] = {}
    for record, name, text, _ in rows:
        found.setdefault(record, []).append((name, text))
    return found
