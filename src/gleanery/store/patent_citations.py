"""Citations between patents, in both directions."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from gleanery.store.database import Store
from gleanery.store.patents import AMONG, Row
from gleanery.store.writer import json_array

# Every citation held: what Derwent lists for a family, and what a US document lists itself. The
# citing side is a family's record where there is one, and otherwise the document's.
_HELD = """
    SELECT c.record AS citer, c.citing, c.key AS cited FROM _patent_cited_patents c
    UNION ALL
    SELECT coalesce(m.record, d.record), coalesce(m.number, d.number), c.key
    FROM _us_patent_citations c JOIN _us_documents d USING (record)
    LEFT JOIN _patent_members m ON m.key = d.number
"""


def citing(store: Store, keys: Iterable[str]) -> Iterator[tuple[str, int, str]]:
    """Invert what is held: yield each cited key with the citing record and its member's number."""
    query = f"SELECT DISTINCT cited, citer, citing FROM ({_HELD}) WHERE cited {AMONG}"
    return store.db.execute(query, (json_array(keys),))


def cited(store: Store, records: Iterable[int]) -> Iterator[tuple[int, str]]:
    """Yield each of these families with each key that it cites, once."""
    query = f"SELECT DISTINCT citer, cited FROM ({_HELD}) WHERE citer {AMONG}"
    return store.db.execute(query, (json_array(records),))


def families_of(store: Store, keys: Iterable[str]) -> Iterator[tuple[str, int]]:
    """Yield each key that is a member, with its family."""
    query = f"SELECT DISTINCT key, record FROM _patent_members WHERE key {AMONG}"
    return store.db.execute(query, (json_array(keys),))


def add_cited_by(store: Store, source: str, rows: Iterable[Row]) -> int:
    """Store rows of the cited key and the citing number, key, date, name and category."""
    query = "INSERT OR IGNORE INTO _us_cited_by VALUES (?2, ?1, ?3, ?4, ?5, ?6, ?7)"
    return max(store.db.executemany(query, ((source, *row) for row in rows)).rowcount, 0)


def complete_lists(store: Store, source: str, as_of: str, keys: Iterable[str]) -> None:
    """Say that all which a source knew of these keys, on that day, is stored."""
    store.db.executemany(
        "INSERT INTO _us_cited_lists VALUES (?, ?, ?)"
        " ON CONFLICT DO UPDATE SET as_of = max(as_of, excluded.as_of)",
        ((key, source, as_of) for key in keys),
    )


def outside_lists(store: Store, keys: Iterable[str]) -> Iterator[Row]:
    """Yield the key, source, date and citing key and number; the last two are None for a 0."""
    return store.db.execute(
        "SELECT l.key, l.source, l.as_of, b.key, b.number FROM _us_cited_lists l"
        " LEFT JOIN _us_cited_by b ON b.cited = l.key AND b.source = l.source"
        f" WHERE l.key {AMONG}",
        (json_array(keys),),
    )
