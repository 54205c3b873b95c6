"""Finding each source's domain, deriving its records' facts, and giving those their columns.

A fact that one column holds in every source gets no column of its own: that column answers to its
name. So a board that is already a tidy table costs only a look at a sample.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from msgspec import json

from gleanery.columns.stored_facts import StoredRecord, StoredRecords
from gleanery.duplicates.postings import letters
from gleanery.facts.domain import Field
from gleanery.facts.reader import Facts
from gleanery.messages import Message
from gleanery.progress import Progress
from gleanery.store import changelog, columns, facts, rows, typed_values, views
from gleanery.store.consumer import Consumer
from gleanery.store.facts import FactColumn, SourceDomain
from gleanery.values.infer import ColumnSample, infer_table
from gleanery.values.value_type import ValueType

_SAMPLE, _TRIAL = 200, 16
_LEAST_SHARE = 0.25
"""A source is of a domain if so many of the records tried are."""
_RECORDS_PER_COMMIT = 500
_TYPE_SAMPLE = 1000
_WHEN_EMPTY = {
    "money": ValueType("money", "元", is_amount=True),
    "weight": ValueType("weight", "t", is_amount=True),
    "number": ValueType("number", is_amount=True),
    "date": ValueType("date"),
}


class Derivation:
    """One run of the consumer."""

    def __init__(self, consumer: Consumer) -> None:
        self._consumer = consumer
        self._store, self._collection = store, collection = consumer.store, consumer.collection.id
        self._cursor, self._end = consumer.cursor(), changelog.head(store, collection)
        self._records = StoredRecords(store, collection)
        self._domains = facts.domains(store, collection) if self._cursor else {}
        earlier = facts.fact_columns(store, collection) if self._cursor else []
        self._derived = {one.name for one in earlier if one.derived}
        """The facts that need a column of their own."""
        self._read: dict[int, Facts] = {}

    def run(self, progress: Progress) -> None:
        store, collection = self._store, self._collection
        had_columns = bool(self._derived)
        for source in typed_values.sources_changed(store, collection, self._cursor):
            self._judge(source)
        # Columns that the user has parted are not brought together again under a standard name.
        pinned = rows.pinned(store)
        parted = {
            f.column for f in columns.fields(store, collection) if (f.source, f.slot) in pinned
        }
        self._derived |= {
            name for name, held in self._holders().items() if len(held) > 1 and held - parted
        }
        if not self._cursor:
            with store.transaction():
                facts.forget(store, collection)
        if self._derived:
            # A source that has only now shown its domain has earlier records too.
            is_known = had_columns and not self._has_late_source()
            self._derive(self._cursor if is_known else 0, progress)
        types = {name: self._value_type(name) for name in self._derived}
        with store.transaction():
            facts.save_domains(store, collection, self._domains)
            self._save_columns(types)
            self._consumer.advance(self._end)

    def _has_late_source(self) -> bool:
        store, collection = self._store, self._collection
        new = self._domains.keys() - facts.domains(store, collection).keys()
        return bool(new) and not new.isdisjoint(
            facts.sources_before(store, collection, self._cursor)
        )

    def _judge(self, source: int) -> None:
        """Find a source's domain, and which of its facts have a field, from a sample."""
        ids = facts.sample_ids(self._store, source, _SAMPLE)
        known = self._domains.get(source)
        name = known.domain if known else self._domain_of(ids[:: len(ids) // _TRIAL + 1])
        if not name:
            return
        reader = self._records.readers[name]
        if reader.domain.always:
            self._domains[source] = SourceDomain(name, {})
            self._derived |= reader.domain.fields.keys()
            return
        stated: Counter[tuple[str, int | None]] = Counter()
        for record in self._records.by_id(ids):
            found = self._facts(record, name)
            stated.update((n, fact.cell if fact.is_whole else None) for n, fact in found.items())
        # A column with no value yet, or none that can be read, is still the one that is meant.
        holders = {
            field: one.slot
            for one in reversed(self._records.fields[source])
            for field in reader.ranks(one.name)
            if not stated[field, None]
        }
        slots = len(self._records.fields[source])
        for (field, slot), _ in reversed(stated.most_common()):
            if slot is not None and slot < slots and stated[field, slot] >= stated[field, None]:
                holders[field] = slot
        self._domains[source] = SourceDomain(name, holders)
        self._derived |= {field for field, _ in stated} - holders.keys()

    def _domain_of(self, ids: list[int]) -> str:
        tried = list(self._records.by_id(ids))
        for name, reader in self._records.readers.items():
            likely = [record for record in tried if reader.may_fit(record.cells)]
            found = {record.id: record.facts(reader) for record in likely}
            fitting = sum(reader.fits(record.cells, found[record.id]) for record in likely)
            if fitting and fitting >= _LEAST_SHARE * len(tried):
                self._read |= found if len(self._read) < 100 * _SAMPLE else {}
                return name
        return ""

    def _facts(self, record: StoredRecord, domain: str) -> Facts:
        found = self._read.pop(record.id, None)
        return record.facts(self._records.readers[domain]) if found is None else found

    def _derive(self, after: int, progress: Progress) -> None:
        store, collection, changes = self._store, self._collection, self._consumer.changes
        batches = changelog.batches(store, collection, after, changes)
        due = sorted({record for batch in batches for record in batch.added + batch.touched})
        activity = Message("facts.reading", name=self._consumer.collection.name)
        for start in range(0, len(due), _RECORDS_PER_COMMIT):
            progress(activity, start, len(due))
            found = dict(self._of_records(due[start : start + _RECORDS_PER_COMMIT]))
            with store.transaction():
                changelog.note(store, collection, "derived", facts.save(store, collection, found))

    def _of_records(self, ids: list[int]) -> Iterator[tuple[int, tuple[str, dict[str, str]]]]:
        for record in self._records.by_id(ids):
            if known := self._domains.get(record.source):
                values = {n: fact.value for n, fact in self._facts(record, known.domain).items()}
                self._derived |= values.keys() - known.holders.keys()
                link = values.get(self._records.readers[known.domain].domain.link, "")
                yield record.id, (letters(link), values)

    def _holders(self) -> dict[str, set[int]]:
        """Return the columns that hold each fact in some source."""
        held: dict[str, set[int]] = {}
        for source, known in self._domains.items():
            for name, slot in known.holders.items():
                held.setdefault(name, set()).add(self._records.fields[source][slot].column)
        return held

    def _fields(self) -> dict[str, Field]:
        names = sorted({known.domain for known in self._domains.values()})
        domains = [self._records.readers[name].domain for name in names]
        return {name: field for domain in domains for name, field in domain.fields.items()}

    def _value_type(self, name: str) -> ValueType:
        field = self._fields()[name]
        if field.type not in _WHEN_EMPTY:
            return ValueType()
        if field.type == "date":
            return _WHEN_EMPTY["date"]
        cells = facts.sample(self._store, self._collection, name, _TYPE_SAMPLE)
        [inferred] = infer_table([ColumnSample(tuple(cells), name, "number decimal-point")])
        return _WHEN_EMPTY[field.type] if inferred.kind == "text" else inferred

    def _save_columns(self, types: dict[str, ValueType]) -> None:
        store, collection = self._store, self._collection
        present = {c.name.casefold(): c.id for c in columns.columns(store, collection, hidden=True)}
        earlier = {one.name: one for one in facts.fact_columns(store, collection)}
        held, wanted = self._holders(), []
        for name, field in self._fields().items():
            if name in types:
                kept = earlier[name].column if name in earlier and earlier[name].derived else None
                column = (
                    kept or present.get(name.casefold()) or columns.add(store, collection, name)
                )
                of, typed = field.of * (field.type == "unit"), json.encode(types[name]).decode()
                wanted.append(FactColumn(name, column, True, field.type, of, typed))
            elif name in held and min(held[name]) in present.values():
                wanted.append(FactColumn(name, min(held[name]), False, field.type))
        facts.save_fact_columns(store, collection, wanted)
        before, after = (
            {one[:2] for one in some if one.derived} for some in (earlier.values(), wanted)
        )
        if before != after or (before and not self._cursor):
            views.write(store.db, collection)
            changelog.note_all(store, collection, "derived")
