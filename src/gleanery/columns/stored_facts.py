"""Reading the facts of stored records, with their child tables and attachments."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec import Struct

from gleanery.columns.facts import StandardFacts
from gleanery.columns.types import column_types
from gleanery.facts.domain import own_files
from gleanery.facts.reader import Cell, DomainReader, Facts, readers
from gleanery.progress import Progress
from gleanery.store import attachments, children, columns, facts, groups
from gleanery.store.catalog import Collection
from gleanery.store.database import Store
from gleanery.store.records import Reader, Record, decode_cells
from gleanery.values.value_type import TEXT


class StatedFact(Struct, frozen=True):
    name: str
    value: str
    passage: str
    """The words that state it."""
    found_in: str
    """The column, table or attachment that they are in."""


class RecordFacts(Struct, frozen=True):
    record: int
    domain: str
    """Such as "tenders", or "" if the record is of none."""
    facts: list[StatedFact]
    related: list[Record]
    """One record for each other posting about the same matter, such as a project's award."""


class StoredRecord(NamedTuple):
    id: int
    source: int
    cells: list[Cell]
    """In the order of its source's slots, and then its child tables."""
    attached: list[Cell]
    read_at: float

    def facts(self, reader: DomainReader) -> Facts:
        """An attachment adds facts, and overrules none: it is often a draft or a form."""
        found = reader.read(self.cells, self.read_at)
        if self.attached and len(found) < len(reader.domain.fields):
            found = reader.read(self.cells + self.attached, self.read_at) | found
        return found


class StoredRecords:
    """Gives one collection's records as cells, under its columns as they are now."""

    def __init__(self, store: Store, collection: int) -> None:
        self._store, self._collection = store, collection
        self.readers = readers(own_files(store.origin))
        self.fields: dict[int, list[columns.Field]] = defaultdict(list)
        for field in columns.fields(store, collection):
            self.fields[field.source].append(field)
        typings = column_types(store, collection)
        labels = {c.id: c.name for c in columns.columns(store, collection, hidden=True)}
        self._layouts = {
            source: [
                (
                    self._heading(f.name, labels[f.column]),
                    typings[f.column].by_source.get(source, TEXT),
                )
                for f in fields
                if f.column in typings and f.column in labels
            ]
            for source, fields in self.fields.items()
        }

    def by_id(self, ids: Sequence[int]) -> Iterator[StoredRecord]:
        store = self._store
        tables, files = children.rows_of(store, ids), attachments.texts_of(store, ids)
        for record, source, stored, read_at in groups.stored_cells(store, self._collection, ids):
            pairs = zip(self._layouts.get(source, ()), decode_cells(stored), strict=False)
            cells = [Cell(heading, text, held) for (heading, held), text in pairs]
            cells += [Cell("", "")] * (len(self.fields[source]) - len(cells))
            cells += [Cell(name, _as_text(rows)) for name, rows in tables.get(record, {}).items()]
            attached = [Cell(name, text) for name, text in files.get(record, ())]
            yield StoredRecord(record, source, cells, attached, read_at)

    def _heading(self, own: str, label: str) -> str:
        """A source's heading may state a unit. Its column's name counts where it says nothing."""
        if own == label or any(reader.ranks(own) for reader in self.readers.values()):
            return own
        return label


def _as_text(rows: list[dict[str, str]]) -> str:
    headings = list(dict.fromkeys(heading for row in rows for heading in row))
    lines = [headings, *([" ".join(row.get(h, "/").split()) for h in headings] for row in rows)]
    return "\n".join(map("\t".join, lines))


def record_facts(
    store: Store, collection: Collection, record: int, progress: Progress
) -> RecordFacts:
    StandardFacts(store, collection).catch_up_for_reader(progress)
    stored = StoredRecords(store, collection.id)
    [one] = stored.by_id([record])
    domain = facts.domains(store, collection.id).get(one.source)
    if not domain or domain.domain not in stored.readers:
        return RecordFacts(record, "", [], [])
    cells = one.cells + one.attached
    stated = [
        StatedFact(name, fact.value, fact.passage, cells[fact.cell].heading)
        for name, fact in one.facts(stored.readers[domain.domain]).items()
    ]
    reader = Reader(store, collection.id)
    own_group = reader.by_id([record])[0].group
    related = {other.group for other in reader.by_id(facts.linked(store, record))} - {own_group}
    return RecordFacts(record, domain.domain, stated, reader.by_id(related))
