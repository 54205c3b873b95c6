"""Which patent families meet a condition. Each function returns their records."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Literal

from gleanery.store.database import Store
from gleanery.store.patents import AMONG, Row
from gleanery.store.records import decode_cells
from gleanery.store.writer import json_array

Scheme = Literal["ipc", "cpc"]

# Derwent gives no CPC classes, but the text of a family's US members does.
_CLASSES = {
    "ipc": "_patent_ipc",
    "cpc": """(
        SELECT record, code FROM _patent_cpc
        UNION ALL SELECT m.record, c.code FROM _us_documents d
        CROSS JOIN _patent_members m ON m.key = d.number
        CROSS JOIN _us_classifications c ON c.record = d.record AND c.scheme = 'CPC'
    )""",
}
_UNCASED = "[A-Za-z0-9\u4e00-\u9fff]+"
_PIECES = 20  # of a long phrase, which are enough to rule most records out


def _records(store: Store, query: str, *values: object) -> set[int]:
    return {record for (record,) in store.db.execute(query, values)}


def mentioning(
    store: Store,
    among: Iterable[int],
    texts: Iterable[str],
    search: Callable[[str], object],
    column: int | None,
) -> set[int]:
    """`search` finds something in a cell. In ASCII, only where all of the folded `texts` occur."""
    # LIKE is many times faster, but knows nothing of accents, width or Chinese script.
    rough = ["%".join(["", *re.findall(_UNCASED, text)[:_PIECES], ""]) for text in texts]
    slot = "(SELECT slot FROM _fields f WHERE f.source = r.source AND column_id = ?)"
    rows = store.db.execute(
        f"SELECT id, cells, {slot} FROM _records r WHERE id {AMONG}"
        f" AND (1{' AND cells LIKE ?' * len(rough)}"
        " OR length(cells) < length(CAST(cells AS BLOB)))",
        (column, json_array(sorted(among)), *rough),
    )
    return {
        record
        for record, cells, at in rows
        if any(map(search, decode_cells(cells)[at or 0 : at + 1 if column else None]))
    }


def assignee_names(store: Store) -> Iterator[Row]:
    """Yield each name, its code if that identifies an owner, and its count of families."""
    return store.db.execute(
        "SELECT name, iif(code_type = 'C', code, ''), count(*) FROM _patent_assignees"
        " GROUP BY 1, 2 ORDER BY 3 DESC, 1"
    )


def assigned_to(store: Store, names_and_codes: Iterable[tuple[str, str]]) -> set[int]:
    return _records(
        store,
        "SELECT record FROM _patent_assignees"
        f" WHERE name || '|' || iif(code_type = 'C', code, '') {AMONG}",
        json_array(f"{name}|{code}" for name, code in names_and_codes),
    )


def classed(store: Store, scheme: Scheme, code: str, *, or_below: bool) -> set[int]:
    condition = "iif(?2, substr(code, 1, length(?1)), code) = ?1"
    return _records(
        store, f"SELECT record FROM {_CLASSES[scheme]} WHERE {condition}", code, or_below
    )


def classes(store: Store, scheme: Scheme, records: Iterable[int]) -> Iterator[tuple[int, str]]:
    query = f"SELECT record, code FROM {_CLASSES[scheme]} WHERE record {AMONG}"
    return store.db.execute(query, (json_array(records),))


def inventor_names(store: Store) -> Iterator[tuple[int, str]]:
    return store.db.execute("SELECT record, name FROM _patent_inventors")


def of_years(store: Store, first: int, last: int, *, published: bool) -> set[int]:
    column = "publication_year" if published else "priority_year"
    query = f"SELECT record FROM _patent_families WHERE {column} BETWEEN ? AND ?"
    return _records(store, query, first, last)


def published_in(store: Store, country: str) -> set[int]:
    query = "SELECT record FROM _patent_members WHERE key > ?1 AND key < ?1 || '~'"
    return _records(store, query, country)


def of_status(store: Store, status: str) -> set[int]:
    return _records(store, "SELECT record FROM _us_members WHERE status = ?", status)


def keys_of_any_kind(store: Store, key: str) -> list[str]:
    """Return the members' keys that are this one with a kind code, as JP6652684-B is JP6652684."""
    query = "SELECT DISTINCT key FROM _patent_members WHERE key > ?1 || '-' AND key < ?1 || '.'"
    return [found for (found,) in store.db.execute(query, (key,))]
