"""The tables behind patent families and US documents: writing them, and reading them back."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any

from msgspec import Struct

from gleanery import messages
from gleanery.messages import Message
from gleanery.store import changelog
from gleanery.store.database import Store
from gleanery.store.writer import json_array

Row = tuple[Any, ...]
Parts = Mapping[str, Sequence[Row]]

FAMILY_COLLECTION = "patents"
DOCUMENT_COLLECTION = "us_patents"

AMONG = "IN (SELECT value FROM json_each(?))"
"""Takes a list of any length, as one parameter made by `json_array`."""

# One statement with many rows costs a third of as many statements with one.
_ROWS_AT_ONCE = 100


class PartTables(Struct, frozen=True):
    """A table with a row per record, and the tables of its parts."""

    prefix: str
    main: str
    key: str
    parts: tuple[str, ...]

    def columns(self, store: Store, name: str) -> list[str]:
        """Return a table's columns, less those that tie its rows to a record."""
        described = store.db.execute(f"PRAGMA table_info({self.prefix}{name})")
        return [row[1] for row in described if row[1] not in ("record", "position")]

    def find(self, store: Store, keys: Iterable[str]) -> dict[str, int]:
        """Return the record of each key that is held."""
        query = f"SELECT {self.key}, record FROM {self.prefix}{self.main} WHERE {self.key} {AMONG}"
        return dict(store.db.execute(query, (json_array(keys),)))

    def records(self, store: Store) -> list[int]:
        query = f"SELECT record FROM {self.prefix}{self.main} ORDER BY record"
        return [record for (record,) in store.db.execute(query)]

    def rows(
        self, store: Store, name: str, records: Iterable[int], columns: Sequence[str] = ()
    ) -> Iterator[Row]:
        """Yield a table's rows for some records, each led by its record."""
        order = "record" if name == self.main else "record, position"
        return store.db.execute(
            f"SELECT record, {', '.join(columns or self.columns(store, name))}"
            f" FROM {self.prefix}{name} WHERE record {AMONG} ORDER BY {order}",
            (json_array(records),),
        )

    def values(self, store: Store, column: str, records: Iterable[int]) -> dict[int, str]:
        """Return one column of some records' own rows."""
        return {row[0]: row[1] for row in self.rows(store, self.main, records, [column])}

    def read(
        self, store: Store, records: Sequence[int]
    ) -> dict[int, tuple[Row, dict[str, list[Row]]]]:
        """Return each record's own row and its parts."""
        found: dict[int, tuple[Row, dict[str, list[Row]]]] = {
            row[0]: (row[1:], {name: [] for name in self.parts})
            for row in self.rows(store, self.main, records)
        }
        for name in self.parts:
            for row in self.rows(store, name, records):
                found[row[0]][1][name].append(row[1:])
        return found

    def add(self, store: Store, records: Iterable[tuple[int, Row, Parts]]) -> None:
        """Store records' own rows and their parts."""
        cells: dict[str, list[object]] = defaultdict(list)
        for record, own, parts in records:
            cells[self.main] += (record, *own)
            for name, rows in parts.items():
                flat = cells[name]
                for position, row in enumerate(rows, 1):
                    flat += (record, position)
                    flat += row
        for name, flat in cells.items():
            width = len(self.columns(store, name)) + (1 if name == self.main else 2)
            _insert(store, self.prefix + name, flat, width)

    def remove(self, store: Store, records: Sequence[int]) -> None:
        for name in (self.main, *self.parts) if records else ():
            query = f"DELETE FROM {self.prefix}{name} WHERE record {AMONG}"
            store.db.execute(query, (json_array(records),))


VENDOR_PARTS = ("cpc", "member_fields", "sources")
"""The tables that a family of Derwent's alone does not have."""
FAMILIES = PartTables(
    "_patent_",
    "families",
    "accession",
    (
        *("members", "inventors", "assignees", "ipc", "classes", "manual_codes", "publications"),
        *("applications", "priorities", "links", "designated_states", "abstracts"),
        *("cited_patents", "cited_literature", "other_fields"),
        *VENDOR_PARTS,
    ),
)
DOCUMENTS = PartTables(
    "_us_",
    "documents",
    "number",
    (
        "inventors",
        "assignees",
        "classifications",
        "claims",
        "patent_citations",
        "literature_citations",
    ),
)


def _insert(store: Store, table: str, flat: list[object], width: int) -> None:
    marks = f"({','.join('?' * width)})"
    done = 0
    for rows in (_ROWS_AT_ONCE, 1):
        step = rows * width
        end = len(flat) - (len(flat) - done) % step
        store.db.executemany(
            f"INSERT INTO {table} VALUES {','.join([marks] * rows)}",
            (flat[start : start + step] for start in range(done, end, step)),
        )
        done = end


def families_with(store: Store, keys: Iterable[str]) -> list[int]:
    """Return the families that have any of these members."""
    query = f"SELECT DISTINCT record FROM _patent_members WHERE key {AMONG} ORDER BY record"
    return [record for (record,) in store.db.execute(query, (json_array(keys),))]


def accessions(store: Store) -> dict[int, str]:
    return dict(store.db.execute("SELECT record, accession FROM _patent_families ORDER BY record"))


def spellings(store: Store, key: str) -> list[str]:
    """Return how members and documents with this key, or this key and a kind, are written."""
    rows = store.db.execute(
        "SELECT number FROM _patent_members WHERE key >= ?1 AND key < ?1 || '.'"
        " UNION SELECT number FROM _us_documents WHERE number = ?1",
        (key,),
    )
    return [number for (number,) in rows]


def record_with(store: Store, key: str) -> int | None:
    """Return the family of a number, or else its full text."""
    row = store.db.execute(
        "SELECT record FROM _patent_members WHERE key >= ?1 AND key < ?1 || '.'"
        " UNION ALL SELECT record FROM _us_documents WHERE number = ?1",
        (key,),
    ).fetchone()
    return int(row[0]) if row else None


def document_versions(store: Store) -> dict[str, int]:
    """Return each document's record, under a name that changes when a fuller copy replaces it."""
    return dict(
        store.db.execute(
            "SELECT number || source || length(description), record FROM _us_documents"
        )
    )


def rekey(store: Store, key_of: Callable[[str, str], str]) -> None:
    """Give every foreign number the key that a function makes of it and of its old key."""
    store.db.create_function("key_of", 2, key_of)
    for table in ("_patent_members", "_patent_cited_patents", "_us_patent_citations"):
        store.db.execute(f"UPDATE {table} SET key = key_of(number, key) WHERE key NOT LIKE 'US%'")


def claims_of_families(store: Store, families: Iterable[int]) -> dict[int, list[str]]:
    """Return the claims of each family's US members, where any are held."""
    claims = defaultdict(list)
    for family, text in store.db.execute(
        "SELECT m.record, c.text FROM _patent_members m"
        " CROSS JOIN _us_documents d ON d.number = m.key"
        " CROSS JOIN _us_claims c ON c.record = d.record"
        f" WHERE m.record {AMONG} ORDER BY m.record, m.position, c.position",
        (json_array(families),),
    ):
        claims[family].append(text)
    return claims


def us_members(store: Store, families: Iterable[int]) -> Iterator[tuple[int, str, str, str, str]]:
    """Yield the family, number, key, fetch status and note of each US member."""
    return store.db.execute(
        f"SELECT record, number, key, status, note FROM _us_members WHERE record {AMONG}"
        " ORDER BY record, position",
        (json_array(families),),
    )


def us_keys(store: Store) -> set[str]:
    """Return the key of every US member and document."""
    query = "SELECT key FROM _us_members UNION SELECT number FROM _us_documents"
    return {key for (key,) in store.db.execute(query)}


def published_on(store: Store, key: str) -> list[str]:
    """Return the dates on which exports say that a member was published."""
    rows = store.db.execute(
        "SELECT p.date FROM _patent_members m JOIN _patent_publications p USING (record, number)"
        " WHERE m.key = ? AND p.date != ''",
        (key,),
    )
    return [date for (date,) in rows]


def note_fetch(store: Store, key: str, status: str, note: str = "") -> None:
    row = (key, status, str(note), messages.dumps(note))
    store.db.execute("INSERT OR REPLACE INTO _us_fetches VALUES (?, ?, ?, ?)", row)


def fetches(store: Store, keys: Iterable[str]) -> dict[str, tuple[str, str]]:
    """Return the status and the note of each key whose fetch has ended."""
    query = f"SELECT key, status, note, message FROM _us_fetches WHERE key {AMONG}"
    return {
        key: (status, messages.loads(message, Message) if message else note)
        for key, status, note, message in store.db.execute(query, (json_array(keys),))
    }


def latest_publication(store: Store) -> str:
    """Return the last day on which anything that is held was published."""
    query = "SELECT coalesce(max(date), '') FROM _patent_publications WHERE date <= date('now')"
    return str(store.db.execute(query).fetchone()[0])


def count_lone_documents(store: Store) -> int:
    query = "SELECT count(*) FROM _us_documents WHERE number NOT IN (SELECT key FROM _us_members)"
    return int(store.db.execute(query).fetchone()[0])


def delete_records(store: Store, collection: int, records: Sequence[int]) -> None:
    """Delete families that have become part of others. Their ids are not used again."""
    store.db.execute("INSERT OR IGNORE INTO _retired_ids SELECT max(id) FROM _records")
    store.db.execute(f"DELETE FROM _history WHERE record {AMONG}", (json_array(records),))
    store.db.execute(f"DELETE FROM _records WHERE id {AMONG}", (json_array(records),))
    changelog.note(store, collection, "edited", records)
