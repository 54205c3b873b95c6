"""Which patent families meet a condition. Each function returns their records."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from gleanery.store.database import Store
from gleanery.store.patents import AMONG, Row, listed


def _records(store: Store, query: str, *values: object) -> set[int]:
    return {record for (record,) in store.db.execute(query, values)}


def mentioning(store: Store, collection: int, phrase: str) -> set[int]:
    """A word in some cell starts with the phrase, in any letter case."""
    words = phrase.split()
    # Cells are JSON, in which a line break is written \n.
    pattern = re.compile(
        r"(?:(?<![^\W\u2e80-\u9fff])|(?<=\\n))" + r"(?: |\\n)".join(map(re.escape, words)), re.I
    )
    first = re.compile(re.escape(words[0]), re.I)

    def mentions(cells: str) -> bool:
        return any(pattern.match(cells, found.start()) for found in first.finditer(cells))

    store.db.create_function("mentions", 1, mentions)
    # LIKE is many times faster, but knows the cases of ASCII letters only.
    rough = "%" + "%".join(re.findall(r"[A-Za-z0-9]+", phrase, re.ASCII)[:20]) + "%"
    query = "SELECT id FROM _records WHERE collection = ? AND cells LIKE ? AND mentions(cells)"
    return _records(store, query, collection, rough)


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
        listed(f"{name}|{code}" for name, code in names_and_codes),
    )


def classed(store: Store, code: str, *, or_below: bool) -> set[int]:
    query = "SELECT record FROM _patent_ipc WHERE iif(?2, substr(code, 1, length(?1)), code) = ?1"
    return _records(store, query, code, or_below)


def of_years(store: Store, first: int, last: int, *, published: bool) -> set[int]:
    column = "publication_year" if published else "priority_year"
    query = f"SELECT record FROM _patent_families WHERE {column} BETWEEN ? AND ?"
    return _records(store, query, str(first), str(last))


def published_in(store: Store, country: str) -> set[int]:
    query = "SELECT record FROM _patent_members WHERE key > ?1 AND key < ?1 || '~'"
    return _records(store, query, country)


def of_status(store: Store, status: str) -> set[int]:
    return _records(store, "SELECT record FROM _us_members WHERE status = ?", status)


def keys_of_any_kind(store: Store, key: str) -> list[str]:
    """Return the members' keys that are this one with a kind code, as JP6652684-B is JP6652684."""
    query = "SELECT DISTINCT key FROM _patent_members WHERE key > ?1 || '-' AND key < ?1 || '.'"
    return [found for (found,) in store.db.execute(query, (key,))]
