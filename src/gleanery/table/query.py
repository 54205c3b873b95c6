"""Filtering and sorting a collection by its index of values, with one row per group."""

from __future__ import annotations

import heapq
import operator
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain, islice
from typing import Any

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from gleanery.errors import UsageError
from gleanery.store import catalog, columns, pages, typed_values
from gleanery.store.database import Store
from gleanery.store.records import Reader
from gleanery.table import column_blocks
from gleanery.table.column_blocks import Floats, Integers, Mask, Texts
from gleanery.table.column_store import TIMES, readings
from gleanery.table.filters import Filter
from gleanery.values import ranges
from gleanery.values.infer import TEXT, ValueType

_RECORDS_PER_READ = 500


class ColumnTable:
    """A collection's index, as arrays with one place per record. Use it inside a snapshot."""

    def __init__(self, store: Store, collection: int) -> None:
        self._store = store
        self._collection = collection
        self._readings = readings(store, collection)
        held = list(typed_values.read_part(store, collection, "_id"))
        self._sizes = {block: len(data) // 8 for block, data in held}
        self.ids: Integers = np.frombuffer(b"".join(data for _, data in held), "<i8")

    def value_type(self, name: str) -> ValueType:
        """Return a column's type. Bookkeeping columns have one too."""
        if name in (*TIMES, "_id", "_count", "_source"):
            return ValueType("date" if name in TIMES else "text" if name == "_source" else "number")
        by_source = self._readings.get(self._column(name).id, {})
        return next((one for one in by_source.values() if one.kind != "text"), TEXT)

    def numbers(self, name: str) -> Floats:
        """Return a typed column's values, with NaN where there is none."""
        if name == "_id":
            return self.ids.astype(float)
        if name == "_count":
            return np.bincount(self._groups)[self._groups].astype(float)
        return self._array(name if name in TIMES else f"value {self._column(name).id}", "<f8")

    def texts(self, name: str) -> Iterator[tuple[slice, Texts]]:
        """Yield a column's text, a block at a time, with the places that each block covers."""
        if name.startswith("_"):
            raise UsageError("table.not_text", column=name)
        start = 0
        for size, data in self._blocks(f"text {self._column(name).id}"):
            if data is None or len((texts := Texts(data)).codes) != size:
                texts = Texts(column_blocks.pack_texts([""] * size))
            yield slice(start, start + size), texts
            start += size

    @cached_property
    def sources(self) -> Integers:
        return self._array("_source", "<i8")

    def source_urls(self) -> dict[int, str]:
        return {one.id: one.address for one in catalog.sources(self._store, self._collection)}

    def rows(self, filters: Sequence[Filter], *, every: bool) -> Mask:
        """Mark the records that pass. Unless `every`, one of them stands for each group."""
        passing = np.ones(len(self.ids), bool)
        for one in filters:
            passing &= self._passes(one, passing)
        if every:
            return passing
        if off_topic := pages.off_topic(self._store, self._collection):
            passing &= ~np.isin(self.ids, list(off_topic))
        followers = np.flatnonzero(passing & (self._groups != np.arange(len(passing))))
        # Where the leader fails the filter, the first member that passes stands in for it.
        orphans = followers[~passing[self._groups[followers]]]
        passing[followers] = False
        passing[orphans[np.unique(self._groups[orphans], return_index=True)[1]]] = True
        return passing

    def folded(self, rows: Mask) -> int:
        """Return how many other records these rows stand for, if each stands for its group."""
        return int((np.bincount(self._groups)[self._groups[rows]] - 1).sum())

    def in_groups_of(self, ids: Sequence[int]) -> Mask:
        """Mark these records, and the others of their groups."""
        return np.isin(self._groups, self._groups[np.isin(self.ids, ids)])

    def ordered(self, rows: Mask, sort: str, count: int) -> Integers:
        """Return the ids of the first rows by a column, or by "-column". Empty cells come last."""
        names = [column.name for column in columns.columns(self._store, self._collection)]
        descending = sort.startswith("-") and sort not in names
        name = sort[descending:] or "_id"
        if name == "_id":
            places = np.flatnonzero(rows)[:: -1 if descending else 1]
        elif name == "_source" or self.value_type(name).kind != "text":
            numbers = self.sources.astype(float) if name == "_source" else self.numbers(name)
            places = _by_number(-numbers if descending else numbers, rows, count)
        else:
            places = np.fromiter(islice(self._by_text(name, rows, descending), count), np.int64)
        return self.ids[places[:count]]

    @cached_property
    def _groups(self) -> Integers:
        """The place of each record's leader, or its own if the leader is not indexed yet."""
        leaders, places = self._array("_group", "<i8"), np.arange(len(self.ids))
        led = np.flatnonzero(leaders != self.ids)
        found = np.searchsorted(self.ids, leaders[led]).clip(max=len(places) - 1)
        places[led] = np.where(self.ids[found] == leaders[led], found, led)
        return places

    def _column(self, name: str) -> columns.Column:
        return columns.get(self._store, self._collection, name)

    def _blocks(self, part: str) -> Iterator[tuple[int, bytes | None]]:
        """Yield each block's size and data. A column that is new has none for older blocks."""
        held = typed_values.read_part(self._store, self._collection, part)
        found = next(held, None)
        for block, size in self._sizes.items():
            if found and found[0] == block:
                yield size, found[1]
                found = next(held, None)
            else:
                yield size, None

    def _array(self, part: str, dtype: str) -> NDArray[Any]:
        data = (
            data if data and len(data) == 8 * size else np.full(size, np.nan, "<f8").tobytes()
            for size, data in self._blocks(part)
        )
        return np.frombuffer(b"".join(data), dtype)

    def _passes(self, one: Filter, among: Mask) -> Mask:
        if one.operator in ("!=", "!~"):
            return ~self._passes(replace(one, operator=one.operator[1]), among)
        if one.column == "_source" and one.operator in ("=", "~"):
            matches = operator.eq if one.operator == "=" else operator.contains
            wanted = [n for n, url in self.source_urls().items() if matches(url, one.value)]
            return np.isin(self.sources, wanted)
        if one.operator != "~" and (bounds := self._bounds(one)):
            numbers = self.numbers(one.column)
            return (numbers >= bounds[0]) & (numbers <= bounds[1])
        if one.column in TIMES and not one.value:
            return np.isnan(self.numbers(one.column))
        return self._text_passes(one, among)

    def _bounds(self, one: Filter) -> tuple[float, float] | None:
        """Return the lowest and highest values that pass; None if it is a matter of text."""
        value_type = self.value_type(one.column)
        if one.operator == "=" and value_type.kind == "text":
            return None
        wanted = ranges.read_range(one.column, one.operator, one.value)
        return ranges.bounds(wanted, value_type) if wanted else ranges.extent(one.value, value_type)

    def _text_passes(self, one: Filter, among: Mask) -> Mask:
        passes, unsure = np.zeros(len(self.ids), bool), np.zeros(len(self.ids), bool)
        wanted = column_blocks.indexed(one.value.encode(errors="replace").decode())
        for places, texts in self.texts(one.column):
            if not among[places].any():
                continue
            if one.operator == "=":
                (unsure if len(wanted) > column_blocks.KEPT else passes)[places] = texts.equal_to(
                    wanted
                )
            else:
                passes[places] = texts.holding(wanted) if wanted else True
                unsure[places] = texts.holding(column_blocks.CUT)
        self._look_at_records(one, np.flatnonzero(unsure & among & ~passes), passes)
        return passes

    def _look_at_records(self, one: Filter, places: Integers, passes: Mask) -> None:
        """Judge cells that are longer than the index keeps."""
        reader, name = Reader(self._store, self._collection), self._column(one.column).name
        for start in range(0, len(places), _RECORDS_PER_READ):
            some = places[start : start + _RECORDS_PER_READ]
            cells = [
                record.fields.get(name, "") for record in reader.by_id(self.ids[some].tolist())
            ]
            passes[some] = [
                cell == one.value if one.operator == "=" else one.value.lower() in cell.lower()
                for cell in cells
            ]

    def _by_text(self, name: str, rows: Mask, descending: bool) -> Iterator[int]:
        runs, empty = [], np.zeros(len(rows), bool)
        for places, texts in self.texts(name):
            if not texts.entry(0):
                empty[places] = texts.codes == 0
            runs.append(_in_order(texts, rows[places] & ~empty[places], places.start, descending))
        merged = heapq.merge(*runs, key=operator.itemgetter(0), reverse=descending)
        return chain((place for _, place in merged), np.flatnonzero(rows & empty))


def _by_number(numbers: Floats, rows: Mask, count: int) -> Integers:
    missing = np.isnan(numbers)
    places = np.flatnonzero(rows & ~missing)
    keys = numbers[places]
    if 0 < count < len(places):
        # Only what can be among the first rows needs sorting.
        near = keys <= np.partition(keys, count - 1)[count - 1]
        places, keys = places[near], keys[near]
    return np.concatenate([places[np.argsort(keys, kind="stable")], np.flatnonzero(rows & missing)])


def _in_order(
    texts: Texts, rows: Mask, start: int, descending: bool
) -> Iterator[tuple[bytes, int]]:
    places = np.flatnonzero(rows)
    codes = texts.codes[places]
    for index in np.argsort(~codes if descending else codes, kind="stable"):
        yield texts.entry(int(codes[index])), start + int(places[index])
