"""The files that records' pages link to, and the text of those that were downloaded."""

from __future__ import annotations

from collections.abc import Iterable

from gleanery.store.database import Store
from gleanery.store.writer import json_array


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
