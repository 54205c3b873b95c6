"""Filtering and sorting a collection by its index of values, with one row per group."""

from __future__ import annotations

import heapq
import operator
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property
from itertools import chain, islice
from typing import Any

import numpy as np
from msgspec import json
from msgspec.structs import replace
from numpy.typing import NDArray

from gleanery.errors import UsageError
from gleanery.facts.domain import PLACES
from gleanery.messages import Message
from gleanery.store import catalog, columns, facts, pages, typed_values
from gleanery.store.database import Store
from gleanery.store.records import Reader
from gleanery.table import column_blocks
from gleanery.table.column_blocks import Floats, Integers, Mask, Texts
from gleanery.table.column_store import TIMES, WHOLE_COLUMN, BlockSummary, readings
from gleanery.table.filters import Filter
from gleanery.text.fold import fold
from gleanery.text.places import in_full, mention_at
from gleanery.values import ranges
from gleanery.values.amounts import EXACT_DIGITS
from gleanery.values.value_type import TEXT, ValueType

_RECORDS_PER_READ = 500
_EXAMPLES = 3
_SAMPLE_STEP = 32


class ColumnTable:
    """A collection's index, as arrays with one place per record. Use it inside a snapshot."""

    def __init__(self, store: Store, collection: int) -> None:
        self._store = store
        self._collection = collection
        self._readings = readings(store, collection)
        held = list(typed_values.read_part(store, collection, "_id"))
        self._sizes = {block: len(data) // 8 for block, data in held}
        self.ids: Integers = np.frombuffer(b"".join(data for _, data in held), "<i8")
        self._columns = columns.columns(store, collection, hidden=True)
        self._facts = facts.fact_columns(store, collection)
        self._summary = cache(self._read_summary)

    def value_type(self, name: str) -> ValueType:
        """Return a column's type. Bookkeeping columns have one too."""
        if name in (*TIMES, "_id", "_count", "_source"):
            return ValueType("date" if name in TIMES else "text" if name == "_source" else "number")
        value_type = self._readings.get(self._end(name)[0].id, {}).get(WHOLE_COLUMN, TEXT)
        if others := self._summary(name).units:
            return replace(value_type, other_units=tuple(others))
        return value_type

    def holds_places(self, name: str) -> bool:
        column = None if name.startswith("_") else self._end(name)[0].id
        return any(one.column == column and one.type in PLACES for one in self._facts)

    def unit_column(self, name: str) -> str | None:
        """Return the column that says what a derived price is for, such as a tonne."""
        column = None if name.startswith("_") else self._end(name)[0].id
        priced = [one.name for one in self._facts if one.column == column and one.derived]
        return next((one.name for one in self._facts if one.unit_of in priced), None)

    def numbers(self, name: str) -> Floats:
        """Return a typed column's values, with NaN where there is none, and ranges' low ends."""
        if name == "_id":
            return self.ids.astype(float)
        if name == "_count":
            return np.bincount(self._groups)[self._groups].astype(float)
        if name in TIMES:
            return self._array(name, "<f8")
        column, end = self._end(name)
        if end:
            numbers = self.ends(column.name)[end == "high"]
            return np.where(np.isfinite(numbers), numbers, np.nan)
        return self._array(f"value {column.id}", "<f8")

    def ends(self, name: str) -> tuple[Floats, Floats]:
        """Return the low and the high end of each value. They differ only in a range."""
        numbers = self.numbers(name)
        if name.startswith("_") or self._end(name)[1] or not self._has("low", name):
            return numbers, numbers
        low, high = (
            self._array(f"{end} {self._column(name).id}", "<f8") for end in ("low", "high")
        )
        return np.where(np.isnan(low), numbers, low), np.where(np.isnan(high), numbers, high)

    def units(self, name: str) -> list[tuple[str | None, Mask]]:
        """Mark the records in each of a column's units. Its own comes first, as None."""
        own, others = np.ones(len(self.ids), bool), self._summary(name).units
        masks = {unit: np.zeros(len(self.ids), bool) for unit in others}
        for places, texts in self._texts(f"unit {self._end(name)[0].id}") if others else ():
            own[places] = texts.equal_to("")
            for unit, mask in masks.items():
                mask[places] = texts.equal_to(f"={unit}")
        return [(None, own), *masks.items()]

    def notes(self, names: Iterable[str]) -> list[Message]:
        """Name the cells of some columns that have no value, and units that do not compare."""
        notes = []
        for name in dict.fromkeys(names):
            found = self._summary(name)
            if found.unread:
                notes.append(
                    Message(
                        "values.unread", column=name, count=found.unread, examples=found.examples
                    )
                )
            notes += self.value_type(name).unit_notes(name)
        return notes

    def notes_on(self, filters: Sequence[Filter], sort: str) -> list[Message]:
        """Return what a reader of these filters' rows, in this order, should know."""
        name = self._sort_column(sort)[0]
        notes = self.notes([*(one.column for one in filters if one.compares_values), name])
        if (held := self.value_type(name)).kind == "text" and held.doubt:
            notes.append(Message("values.sorted_as_text", column=name, doubt=held.doubt.message))
        return notes

    def texts(self, name: str) -> Iterator[tuple[slice, Texts]]:
        """Return a column's text, a block at a time, with the places that each block covers."""
        if name.startswith("_"):
            raise UsageError("table.not_text", column=name)
        return self._texts(f"text {self._column(name).id}")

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
        followers, leaders = self._followers
        # Where the leader fails the filter, the first member that passes stands in for it.
        orphans = passing[followers] & ~passing[leaders]
        passing[followers] = False
        passing[followers[orphans][np.unique(leaders[orphans], return_index=True)[1]]] = True
        return passing

    def folded(self, rows: Mask) -> int:
        """Return how many other records these rows stand for, if each stands for its group."""
        (followers, leaders), is_shown = self._followers, rows.copy()
        is_shown[leaders[rows[followers]]] = True
        return int(np.count_nonzero(is_shown[leaders]))

    def in_groups_of(self, ids: Sequence[int]) -> Mask:
        """Mark these records, and the others of their groups."""
        return np.isin(self._groups, self._groups[np.isin(self.ids, ids)])

    def ordered(self, rows: Mask, sort: str, count: int) -> Integers:
        """Return the ids of the first rows by a column, or by "-column". Empty cells come last."""
        name, descending = self._sort_column(sort)
        if name == "_id":
            places = np.flatnonzero(rows)[:: -1 if descending else 1]
        elif name == "_source" or self.value_type(name).kind != "text":
            numbers = self.sources.astype(float) if name == "_source" else self.numbers(name)
            keys, valued = -numbers if descending else numbers, rows & ~np.isnan(numbers)
            runs = [_by_number(keys, valued & in_unit, count) for _, in_unit in self.units(name)]
            places = np.concatenate([*runs, np.flatnonzero(rows & ~valued)])
        elif (codes := self._digits(name)) is not None:
            valued = rows & ~np.isnan(codes)
            first = _by_number(-codes if descending else codes, valued, count)
            places = np.concatenate([first, np.flatnonzero(rows & ~valued)])
        else:
            places = np.fromiter(islice(self._by_text(name, rows, descending), count), np.int64)
        return self.ids[places[:count]]

    @cached_property
    def _followers(self) -> tuple[Integers, Integers]:
        """The places of the records that an indexed one leads, in order, and of their leaders."""
        groups = self._array("_group", "<i8")
        led = np.flatnonzero(groups != self.ids)
        # Sorted keys are found several times faster.
        leaders, which = np.unique(groups[led], return_inverse=True)
        found = np.searchsorted(self.ids, leaders).clip(max=len(self.ids) - 1)
        is_indexed = (self.ids[found] == leaders)[which]
        return led[is_indexed], found[which][is_indexed]

    @cached_property
    def _groups(self) -> Integers:
        """The place of each record's leader, or else its own."""
        (followers, leaders), places = self._followers, np.arange(len(self.ids))
        places[followers] = leaders
        return places

    def _column(self, name: str) -> columns.Column:
        column = columns.get(self._store, self._collection, name)
        if column.hidden:  # It is not indexed, and would pass for an empty one.
            raise UsageError("table.hidden", column=column.name)
        return column

    def _sort_column(self, sort: str) -> tuple[str, bool]:
        descending = sort.startswith("-") and all(sort != one.name for one in self._columns)
        return sort[descending:] or "_id", descending

    def _end(self, name: str) -> tuple[columns.Column, str]:
        """Find a column, or the typed one whose ranges' end is meant by a name like price_low."""
        stem, _, end = name.rpartition("_")
        known = {one.name.casefold(): one for one in self._columns}
        if end in ("low", "high") and name.casefold() not in known and stem.casefold() in known:
            return known[stem.casefold()], end
        return self._column(name), ""

    def _has(self, part: str, name: str) -> bool:
        return any(data for _, data in self._blocks(f"{part} {self._column(name).id}"))

    def _read_summary(self, name: str) -> BlockSummary:
        if name.startswith("_"):
            return BlockSummary()
        part = f"summary {self._end(name)[0].id}"
        blocks = typed_values.read_part(self._store, self._collection, part)
        found = [json.decode(data, type=BlockSummary) for _, data in blocks if data]
        return BlockSummary(
            sum(one.unread for one in found),
            list(dict.fromkeys(cell for one in found for cell in one.examples))[:_EXAMPLES],
            sorted({unit for one in found for unit in one.units}),
        )

    def _texts(self, part: str) -> Iterator[tuple[slice, Texts]]:
        start = 0
        for size, data in self._blocks(part):
            if not data or len((texts := Texts(data)).codes) != size:
                texts = Texts(column_blocks.pack_texts([""] * size))
            yield slice(start, start + size), texts
            start += size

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
            low, high = self.ends(one.column)
            in_unit = dict(self.units(one.column)).get(bounds.unit, False)
            return (high >= bounds.low) & (low <= bounds.high) & in_unit
        if one.column in TIMES and not one.value:
            return np.isnan(self.numbers(one.column))
        value_type = self.value_type(one.column)
        if one.operator == "=" and value_type.kind != "text" and any(map(str.isdigit, one.value)):
            # A figure that cannot be read is a mistake, unless some cell is written just so.
            passes = self._text_passes(one, np.ones_like(among))
            if not passes.any():
                raise ranges.no_value(one.value, one.column, value_type)
            return passes
        passes = self._text_passes(one, among)
        if one.operator == "=" and self.holds_places(one.column) and mention_at(fold(one.value), 0):
            area = in_full(one.value)
            for places, texts in self.texts(one.column):
                is_inside = [in_full(entry).startswith(area) for entry in texts.entries()]
                passes[places] |= np.array(is_inside)[texts.codes]
        return passes

    def _bounds(self, one: Filter) -> ranges.Bounds | None:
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

    def _digits(self, name: str) -> Floats | None:
        """Return a column of codes as numbers, if all are digits, so that 9 comes before 10."""
        numbers = np.full(len(self.ids), np.nan)
        for places, texts in self.texts(name):
            entries = texts.entries()
            joined = "".join(entries) or "0"
            if not (joined.isascii() and joined.isdigit()) or max(map(len, entries)) > EXACT_DIGITS:
                return None
            numbers[places] = np.array([entry or "nan" for entry in entries], float)[texts.codes]
        return numbers

    def _by_text(self, name: str, rows: Mask, descending: bool) -> Iterator[int]:
        runs, empty = [], np.zeros(len(rows), bool)
        for places, texts in self.texts(name):
            if not texts.entry(0):
                empty[places] = texts.codes == 0
            runs.append(_in_order(texts, rows[places] & ~empty[places], places.start, descending))
        merged = heapq.merge(*runs, key=operator.itemgetter(0), reverse=descending)
        return chain((place for _, place in merged), np.flatnonzero(rows & empty))


def _by_number(numbers: Floats, rows: Mask, count: int) -> Integers:
    # Only what can be among the first rows needs sorting. A sample rules most of the rest out.
    if 0 < count <= len(sample := numbers[::_SAMPLE_STEP][rows[::_SAMPLE_STEP]]):
        rows = rows & (numbers <= np.partition(sample, count - 1)[count - 1])
    places = np.flatnonzero(rows)
    keys = numbers[places]
    if 0 < count < len(places):
        near = keys <= np.partition(keys, count - 1)[count - 1]
        places, keys = places[near], keys[near]
    return places[np.argsort(keys, kind="stable")]


def _in_order(
    texts: Texts, rows: Mask, start: int, descending: bool
) -> Iterator[tuple[bytes, int]]:
    places = np.flatnonzero(rows)
    codes = texts.codes[places]
    for index in np.argsort(~codes if descending else codes, kind="stable"):
        yield texts.entry(int(codes[index])), start + int(places[index])
