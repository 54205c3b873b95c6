"""Patents as an export wants them: a line with lists for each, or a sheet for each table."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec import to_builtins

from gleanery.errors import UsageError
from gleanery.messages import Message
from gleanery.patents import filters, queries, regrouping, storage
from gleanery.patents.derwent.writer import tagged_text
from gleanery.patents.options import PatentFilter
from gleanery.store import patents
from gleanery.store.catalog import Collection
from gleanery.store.database import Store
from gleanery.store.patents import DOCUMENTS, FAMILIES, PartTables, Row

Sheet = tuple[str, list[str], Iterator[Row]]

_AT_ONCE = 500


def _holds_families(collection: Collection) -> bool:
    return collection.name == patents.FAMILY_COLLECTION


def chosen(store: Store, collection: Collection, where: PatentFilter | None) -> list[int]:
    """Return the records to export. A document is chosen by its number, or with its family."""
    if collection.kind != "patents":
        raise UsageError("patents.not_patents", name=collection.name)
    if _holds_families(collection):
        return filters.select(store, where)
    if not where:
        return DOCUMENTS.records(store)
    return sorted(DOCUMENTS.find(store, filters.us_numbers(store, where).keys).values())


def narrowed(
    store: Store, collection: Collection, where: PatentFilter, ids: list[int] | None
) -> tuple[list[int], list[str]]:
    """Keep those of `ids` (None for all) that a filter chooses, and note numbers not found."""
    regrouping.catch_up(store)
    kept = dict.fromkeys(chosen(store, collection, where))
    ids = [one for one in (kept if ids is None else ids) if one in kept]
    missing = (
        list(filters.in_no_family(store, where).values()) if _holds_families(collection) else []
    )
    notes = [Message("workspace.in_no_family", numbers=missing)] if missing else []
    return ids, [*notes, *filters.notes(store, where)]


def lines(
    store: Store, collection: Collection, records: Sequence[int]
) -> Iterator[tuple[int, dict[str, Any]]]:
    """Yield each record's id and its line."""
    if not _holds_families(collection):
        for record in records:
            line = to_builtins(storage.read_document(store, record), enc_hook=str)
            del line["cited_by"]
            yield record, line
        return
    for start in range(0, len(records), _AT_ONCE):
        for family in queries.families(store, records[start : start + _AT_ONCE]):
            line = to_builtins(family, enc_hook=str)  # A fetch's note is a `Message`.
            yield line.pop("id"), line


def sheets(store: Store, collection: Collection, records: Sequence[int]) -> Iterator[Sheet]:
    """Yield each table's name, header and rows. Families bring their US members' text along."""
    if _holds_families(collection):
        yield from _sheets(store, FAMILIES, records, "")
        accessions = FAMILIES.values(store, "accession", records)
        members = list(patents.us_members(store, records))
        header = ["accession", "number", "key", "status", "note"]
        yield "us_members", header, ((accessions[family], *rest) for family, *rest in members)
        records = sorted(DOCUMENTS.find(store, (member[2] for member in members)).values())
    if records or not _holds_families(collection):
        yield from _sheets(store, DOCUMENTS, records, "us_")


def tagged(store: Store, collection: Collection, records: Sequence[int]) -> Iterator[str]:
    if not _holds_families(collection):
        raise UsageError("patents.tagged_documents", name=patents.FAMILY_COLLECTION)
    batches = (records[start : start + _AT_ONCE] for start in range(0, len(records), _AT_ONCE))
    return tagged_text(f for batch in batches for _, f in storage.read_families(store, batch))


def _sheets(
    store: Store, tables: PartTables, records: Sequence[int], prefix: str
) -> Iterator[Sheet]:
    """Rows of parts start with the accession or the document's number, which ties the sheets."""
    keys = tables.values(store, tables.key, records)
    own = tables.rows(store, tables.main, records)
    yield prefix + tables.main, tables.columns(store, tables.main), (row[1:] for row in own)
    for name in tables.parts:
        header = ["document" if prefix else tables.key, *tables.columns(store, name)]
        yield (
            prefix + name,
            header,
            ((keys[row[0]], *row[1:]) for row in tables.rows(store, name, records)),
        )
