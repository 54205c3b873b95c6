"""Publications as each vendor gave them. Families are put together from these rows."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal

from msgspec import Struct, json

from gleanery.store.database import Store
from gleanery.store.patents import AMONG
from gleanery.store.writer import json_array

Task = Literal["regroup", "rekey"]
Links = list[list[str]]
"""What a publication can share with its relatives, in ranks from the surest to the weakest."""


class Publication(Struct, kw_only=True, omit_defaults=True, gc=False):
    """One row of one vendor. Dates are ISO. It is stored as JSON under these names."""

    source: str
    number: str
    key: str
    date: str = ""
    titles: list[str] = []
    abstracts: list[str] = []
    application: str = ""
    filed: str = ""
    priorities: list[tuple[str, str]] = []
    """Number and date. The number can be an office alone, or missing."""
    assignees: list[str] = []
    inventors: list[str] = []
    ipc: list[str] = []
    cpc: list[str] = []
    derwent_classes: list[str] = []
    manual_codes: list[str] = []
    cited_patents: list[tuple[str, str]] = []
    """Number and key."""
    cited_literature: list[str] = []
    family_id: str = ""
    family_keys: list[str] = []
    family_numbers: list[str] = []
    """The members that the row lists, with their kind codes."""
    family_applications: list[str] = []
    fields: dict[str, str] = {}
    """The cells of other columns, by heading."""


class Placed(Struct, gc=False):
    """A stored row, with what decides its family."""

    id: int
    number: str
    record: int | None
    stale: bool
    links: Links


_decode = json.Decoder(Publication).decode


def held(store: Store, source: str, identities: Iterable[str]) -> dict[str, Publication]:
    query = f"SELECT identity, data FROM _patent_vendor_rows WHERE source = ? AND identity {AMONG}"
    rows = store.db.execute(query, (source, json_array(identities)))
    return {identity: _decode(data) for identity, data in rows}


def save(store: Store, rows: Iterable[tuple[str, Publication, Links]]) -> None:
    """Store publications under their identities, and have their families put together anew."""
    store.db.executemany(
        "INSERT INTO _patent_vendor_rows (source, identity, number, links, data)"
        " VALUES (?, ?, ?, ?, ?) ON CONFLICT DO UPDATE"
        " SET number = excluded.number, links = excluded.links, data = excluded.data, stale = 1",
        (
            (one.source, identity, one.number, json_array(links), json.encode(one).decode())
            for identity, one, links in rows
        ),
    )
    ask_for(store, "regroup")


def placed(store: Store) -> list[Placed]:
    """Return every row, in an order that does not depend on that of import."""
    rows = store.db.execute(
        "SELECT id, number, record, stale, links FROM _patent_vendor_rows ORDER BY source, identity"
    )
    return [Placed(i, n, r, stale, json.decode(links)) for i, n, r, stale, links in rows]


def by_id(store: Store, ids: Iterable[int]) -> dict[int, Publication]:
    query = f"SELECT id, data FROM _patent_vendor_rows WHERE id {AMONG}"
    return {id_: _decode(data) for id_, data in store.db.execute(query, (json_array(ids),))}


def of_family(store: Store, record: int) -> list[Publication]:
    query = "SELECT data FROM _patent_vendor_rows WHERE record = ? ORDER BY source, identity"
    return [_decode(data) for (data,) in store.db.execute(query, (record,))]


def place(store: Store, ids_and_records: Iterable[tuple[int, int]]) -> None:
    query = "UPDATE _patent_vendor_rows SET record = ?2, stale = 0 WHERE id = ?1"
    store.db.executemany(query, ids_and_records)


def mark_stale(store: Store, records: Iterable[int]) -> None:
    query = f"UPDATE _patent_vendor_rows SET stale = 1 WHERE record {AMONG}"
    store.db.execute(query, (json_array(records),))


def families_of(store: Store, source: str, identities: Iterable[str]) -> set[int]:
    query = f"SELECT record FROM _patent_vendor_rows WHERE source = ? AND identity {AMONG}"
    return {record for (record,) in store.db.execute(query, (source, json_array(identities)))}


def identities(store: Store, source: str) -> set[str]:
    query = "SELECT identity FROM _patent_vendor_rows WHERE source = ?"
    return {identity for (identity,) in store.db.execute(query, (source,))}


def has_other_source(store: Store, source: str) -> bool:
    query = "SELECT 1 FROM _patent_vendor_rows WHERE source != ?"
    return store.db.execute(query, (source,)).fetchone() is not None


def forget(store: Store, source: str, identities: Iterable[str]) -> None:
    mark_stale(store, families_of(store, source, identities := list(identities)) - {None})
    query = f"DELETE FROM _patent_vendor_rows WHERE source = ? AND identity {AMONG}"
    store.db.execute(query, (source, json_array(identities)))


def originals(store: Store, records: Sequence[int] | None = None) -> Iterator[tuple[int, str]]:
    """Yield Derwent's own record, as JSON, of each family that other vendors have added to."""
    query = "SELECT record, data FROM _patent_originals"
    if records is None:
        return store.db.execute(query)
    return store.db.execute(f"{query} WHERE record {AMONG}", (json_array(records),))


def save_original(store: Store, record: int, data: str) -> None:
    store.db.execute("INSERT OR REPLACE INTO _patent_originals VALUES (?, ?)", (record, data))


def ask_for(store: Store, task: Task) -> None:
    store.db.execute("INSERT OR IGNORE INTO _patent_tasks VALUES (?)", (task,))


def tasks(store: Store) -> set[Task]:
    return {task for (task,) in store.db.execute("SELECT task FROM _patent_tasks")}


def finish_tasks(store: Store) -> None:
    store.db.execute("DELETE FROM _patent_tasks")
