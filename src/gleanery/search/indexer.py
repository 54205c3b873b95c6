"""Bringing a collection's index up to date from the change log."""

from __future__ import annotations

import shutil
import time
from collections.abc import Callable, Sequence
from copy import deepcopy
from functools import cache, lru_cache
from typing import NamedTuple, TypeVar

import tantivy
from tantivy import Document, FieldType, Query

from gleanery.columns.types import column_types
from gleanery.errors import StorageError
from gleanery.messages import Message
from gleanery.progress import Progress
from gleanery.search.documents import (
    MOST_MEMBERS,
    SCHEMA,
    TYPED_COLUMNS,
    DocumentBuilder,
    has_one_reading,
)
from gleanery.search.index_folder import STATE_ID, IndexFolder, IndexState, having_ids
from gleanery.search.tokens import Tokenizer
from gleanery.store import attachments, catalog, changelog, columns, search
from gleanery.store.database import Store
from gleanery.store.records import Reader, Record, Row
from gleanery.text.pipeline import Pipeline
from gleanery.values.cell_reader import cell_reader
from gleanery.values.value_type import TEXT, ValueType, values_version

_HEAP = 64_000_000
_COMMIT_SECONDS = 10
_CHUNK = 200  # One record can run to megabytes.

_OPEN_END = 1e300
_REMEMBERED_NUMBERS = 8192

_Read = TypeVar("_Read", Record, Row)
_NumberReader = Callable[[str, float], list[tuple[str, float]]]
"""Takes a cell and the time at which it was read, and gives its fields and numbers."""


class _TypedColumn(NamedTuple):
    place: int
    readers: dict[str, _NumberReader]
    """By the address of a source."""
    is_date: bool
    has_one_reading: bool


class Indexer:
    """One pass over what an index has not yet read. Hold the index's lock."""

    def __init__(self, store: Store, collection: catalog.Collection, pipeline: Pipeline) -> None:
        self._store = store
        self._collection = collection
        self._tokenizer = Tokenizer(pipeline)
        self._vocabulary = pipeline.vocabulary.version
        self._builder: DocumentBuilder | None = None
        self._number_reader = cache(self._new_number_reader)
        self._state = IndexState()
        self._fresh_from: int | None = None

    def run(self, folder: IndexFolder, state: IndexState | None, progress: Progress) -> None:
        """Carry on from `state`, or start again if there is none."""
        if state:
            self._state = deepcopy(state)
        try:
            if not state:
                shutil.rmtree(folder.path, ignore_errors=True)
                folder.path.mkdir(parents=True, exist_ok=True)
            index = tantivy.Index(SCHEMA, str(folder.path), reuse=state is not None)
            index.config_reader(reload_policy="manual")
            self._writer = index.writer(_HEAP, 1)
            try:
                self._read_log(progress)
            finally:
                self._writer.wait_merging_threads()  # This also gives up tantivy's own lock.
        except (OSError, ValueError) as error:
            raise StorageError(
                "search.unwritable_index", folder=folder.path, cause=error
            ) from error

    def _read_log(self, progress: Progress) -> None:
        store, collection, state = self._store, self._collection, self._state
        # What is logged from here on waits for the next pass, which will know its types.
        mark, end = search.mark(store, collection.id), changelog.head(store, collection.id)
        if state.vocabulary != self._vocabulary:
            state.vocabulary, state.cursor = self._vocabulary, 0
        self._update_types()
        cursor = state.cursor
        total, done = changelog.backlog(store, collection.id, cursor), 0
        committed = time.monotonic()
        for batch in changelog.batches(store, collection.id, cursor):
            progress(Message("search.indexing", name=collection.name), done, total)
            self._index(batch)
            done += len(batch.added) + len(batch.touched)
            state.cursor = min(batch.seq, end)
            if time.monotonic() - committed > _COMMIT_SECONDS:
                self._commit()
                committed = time.monotonic()
        state.mark = mark
        self._commit()

    def _commit(self) -> None:
        cursor = self._state.cursor
        self._state.log_fingerprint = search.log_fingerprint(
            self._store, self._collection.id, cursor
        )
        self._writer.delete_documents_by_query(having_ids([STATE_ID]))
        self._writer.add_document(self._state.document())
        self._writer.commit()

    def _update_types(self) -> None:
        """Index everything again if a source's cells are now parsed in another way."""
        state = self._state
        typings = column_types(self._store, self._collection.id)
        readings: dict[int, dict[int, ValueType]] = {}
        for field in columns.fields(self._store, self._collection.id):
            typing = typings.get(field.column)
            reading = typing.by_source.get(field.source, TEXT) if typing else TEXT
            readings.setdefault(field.source, {})[field.column] = reading
        for column, derived in typings.items():  # A standard fact has a column, but no field.
            for source, reading in derived.by_source.items():
                readings.setdefault(source, {}).setdefault(column, reading)
        types = {column: typing.value_type for column, typing in typings.items()}
        typed = {column: one for column, one in types.items() if one.kind != "text"}
        slots: list[tuple[int, str | None]] = [(column, None) for column in typed]
        slots += [(column, unit) for column, one in typed.items() for unit in one.other_units]
        slots = list(dict.fromkeys(state.slots + slots))[:TYPED_COLUMNS]
        is_retyped = any(
            readings.get(source, {}).get(column, old) != old
            for source, by_column in state.readings.items()
            for column, old in by_column.items()
        ) or any(
            has_one_reading(one) != has_one_reading(state.types.get(column, one))
            for column, one in typed.items()
        )
        has_new_unit = any(unit is not None for _, unit in slots[len(state.slots) :])
        if is_retyped or has_new_unit or state.values != values_version():
            state.cursor = 0
        state.readings, state.types, state.slots = readings, types, slots
        state.values = values_version()

    def _index(self, batch: changelog.Batch) -> None:
        reader = Reader(self._store, self._collection.id)
        if batch.added:
            first, last = batch.added[0], batch.added[-1]
            self._fresh_from = self._fresh_from or first
            # They are there already if the log is being read again.
            self._writer.delete_documents_by_query(
                Query.range_query(SCHEMA, "id", FieldType.Unsigned, first, last)
            )
        leaders = self._add(reader, batch.added)
        stale = self._old(batch.touched)
        leaders |= self._replace(reader, stale)
        self._replace(reader, self._old(sorted(leaders.difference(stale))))

    def _old(self, ids: Sequence[int]) -> list[int]:
        """Leave out the records that this pass adds, as it reads each one as it is now."""
        return [id_ for id_ in ids if not self._fresh_from or id_ < self._fresh_from]

    def _replace(self, reader: Reader, ids: Sequence[int]) -> set[int]:
        if ids:
            self._writer.delete_documents_by_query(having_ids(ids))
        return self._add(reader, ids)

    def _add(self, reader: Reader, ids: Sequence[int]) -> set[int]:
        """Index the records that lead a group, and return the leaders of the others."""
        is_pages = self._collection.kind == "pages"
        column_ids = {column.name: column.id for column in reader.columns}
        if self._builder is None or list(self._builder.columns.items()) != list(column_ids.items()):
            self._builder = DocumentBuilder(self._tokenizer, column_ids, is_pages)
        typed = self._typed_columns(column_ids)
        leaders = set()
        for start in range(0, len(ids), _CHUNK):
            chunk = ids[start : start + _CHUNK]
            records = reader.rows(chunk)
            leaders |= {record.group for record in records if record.group != record.id}
            markups = {}
            if is_pages:
                from gleanery.store.pages import markup

                markups = markup(self._store, chunk)
            groups = groups_of(self._store, reader.rows, [r for r in records if r.group == r.id])
            files = attachments.texts_of(self._store, (r.id for group in groups for r in group))
            documents = self._builder.documents(groups, markups, files)
            for column in typed:
                _add_numbers(documents, groups, column)
            # Handed over one by one as they are made, each would have to wake the writer's thread.
            for document in documents:
                self._writer.add_document(document)
        return leaders

    def _typed_columns(self, ids: dict[str, int]) -> list[_TypedColumn]:
        state, sources = self._state, catalog.sources(self._store, self._collection.id)
        return [
            _TypedColumn(
                place,
                {
                    source.address: self._number_reader(column, reading)
                    for source in sources
                    if (reading := state.readings.get(source.id, {}).get(column))
                },
                state.types[column].kind == "date",
                has_one_reading(state.types[column]),
            )
            for place, column in enumerate(ids.values())
            if (column, None) in state.slots and column in state.types
        ]

    def _new_number_reader(self, column: int, value_type: ValueType) -> _NumberReader:
        read = cell_reader(value_type)
        slots = enumerate(self._state.slots)
        fields = {unit: f"number{slot}" for slot, (owner, unit) in slots if owner == column}

        @lru_cache(maxsize=_REMEMBERED_NUMBERS)
        def numbers(text: str, read_at: float) -> list[tuple[str, float]]:
            reading = read(text, read_at)
            if reading is None or not (field := fields.get(reading.unit)):
                return []
            # The first of a field's numbers is the one that it is sorted by.
            found = [(field, reading.sort_key)]
            if reading.is_range:
                found += [(field, max(-_OPEN_END, min(end, _OPEN_END))) for end in reading.ends]
            return found

        return numbers


def _add_numbers(documents: list[Document], groups: list[list[Row]], column: _TypedColumn) -> None:
    place, readers, is_date, has_one = column
    for document, group in zip(documents, groups, strict=True):
        for row in group if len(group) <= MOST_MEMBERS else group[:MOST_MEMBERS]:
            if read := readers.get(row.source):
                numbers = read(row.cells[place], row.read_at if is_date else 0)
                for field, number in numbers:
                    document.add_float(field, number)
                if numbers and has_one:
                    break


def groups_of(
    store: Store, read: Callable[[list[int]], list[_Read]], leaders: Sequence[_Read]
) -> list[list[_Read]]:
    """Return each leader followed by the other records of its group."""
    followers = search.followers(store, [leader.id for leader in leaders])
    ids = [id_ for group in followers.values() for id_ in group]
    records = {record.id: record for record in read(ids)} if ids else {}
    groups = {leader.id: [leader] for leader in leaders}
    for leader, others in followers.items():
        groups[leader] += [records[id_] for id_ in others if id_ in records]
    return list(groups.values())
