"""Keeping the index of values up with the change log.

The index holds each column as packed arrays rather than as a B-tree, so that any mix of filters,
an exact count, a sort and a chart all cost a few array operations, even at a million records.
"""

from __future__ import annotations

import time
from collections import Counter
from collections.abc import Sequence
from datetime import datetime
from functools import lru_cache
from typing import ClassVar

import numpy as np
from msgspec import Struct, json

from gleanery.columns.types import column_types
from gleanery.groups.update import Grouping
from gleanery.messages import Message
from gleanery.progress import Progress
from gleanery.store import changelog, typed_values
from gleanery.store.consumer import Consumer
from gleanery.store.database import Store
from gleanery.store.records import Reader
from gleanery.table import column_blocks
from gleanery.values.cells import Reading, as_number, is_blank
from gleanery.values.value_type import ValueType, values_version

TIMES = ("_first_seen", "_changed_at", "_gone_at")
_RECORD_PARTS = ("_id", "_group", "_source", *TIMES)
_COMMIT_SECONDS = 0.5

_TYPED_PARTS = ("value", "low", "high", "unit", "summary")
_EXAMPLES = 3
_LONGEST_EXAMPLE = 60

Readings = dict[int, dict[int, ValueType]]
"""How cells are read, by column and then by source. A column of text has no sources."""
WHOLE_COLUMN = 0
"""Stands where a source's id would, for the column's own type."""


class BlockSummary(Struct, omit_defaults=True):
    """What is out of the ordinary in one block of a typed column."""

    unread: int = 0
    """Cells that say something, and have no value."""
    examples: list[str] = []
    units: list[str] = []
    """Those other than the column's."""


def readings(store: Store, collection: int) -> Readings:
    """Return the types that the index was made with."""
    return json.decode(typed_values.value_types(store, collection), type=Readings)


class ValueIndex(Consumer):
    name = "values"
    upstream: ClassVar[type[Consumer] | None] = Grouping

    def version(self) -> str:
        return values_version()

    def run(self, progress: Progress) -> None:
        store, collection = self.store, self.collection.id
        head = changelog.head(store, collection)
        if not (cursor := self.cursor()):
            with store.transaction():
                self.advance(0)  # From here on, the blocks are no longer those of another version.
        changed = typed_values.blocks_changed(store, collection, cursor, head)
        packer = _Packer(store, collection)
        for source in _retyped(readings(store, collection), packer.readings):
            changed.update(dict.fromkeys(typed_values.blocks_of_source(store, source), True))
        packed, due = {}, time.monotonic() + _COMMIT_SECONDS
        activity = Message("table.indexing", name=self.collection.name)
        for done, (block, cells_changed) in enumerate(sorted(changed.items())):
            progress(activity, done * typed_values.BLOCK, len(changed) * typed_values.BLOCK)
            packed[block] = packer.pack(block) if cells_changed else packer.regroup(block)
            if time.monotonic() > due:
                _save(store, collection, packed)
                packed, due = {}, time.monotonic() + _COMMIT_SECONDS
        with store.transaction():
            _save(store, collection, packed)
            typed_values.keep_parts(store, collection, packer.parts)
            typed_values.save_value_types(store, collection, json.encode(packer.readings).decode())
            self.advance(head)


def _retyped(old: Readings, new: Readings) -> set[int]:
    return {
        source
        for column, by_source in new.items()
        if column in old
        for source in by_source.keys() | old[column].keys()
        if by_source.get(source) != old[column].get(source)
    }


def _save(store: Store, collection: int, packed: dict[int, dict[str, bytes]]) -> None:
    with store.transaction():
        for block, parts in packed.items():
            typed_values.save_block(store, collection, block, parts)


class _Packer:
    """Turns blocks of records into the index's parts."""

    def __init__(self, store: Store, collection: int) -> None:
        self._store = store
        self._collection = collection
        self._reader = Reader(store, collection)
        typings = column_types(store, collection)
        types = {c.id: typings[c.id] for c in self._reader.columns if c.id in typings}
        self.readings = {
            column: one.by_source | {WHOLE_COLUMN: one.value_type} for column, one in types.items()
        }
        self._readers = {c: one.reader() for c, one in types.items() if one.by_source}
        self.parts = [*_RECORD_PARTS, *(f"text {column}" for column in types)]
        self.parts += [f"{part} {column}" for column in self._readers for part in _TYPED_PARTS]

    def pack(self, block: int) -> dict[str, bytes]:
        rows = list(typed_values.block_records(self._store, self._collection, block))
        if not rows:
            return {}
        ids, leaders, sources, *times, read_at, stored = zip(*rows, strict=True)
        parts = {
            part: np.array(numbers, "<i8").tobytes()
            for part, numbers in zip(_RECORD_PARTS, (ids, leaders, sources), strict=False)
        }
        for part, moments in zip(TIMES, times, strict=True):
            parts[part] = np.array(list(map(_wall_clock, moments)), "<f8").tobytes()
        values = list(map(self._reader.values, sources, stored))
        by_column = zip(*self._reader.with_facts(ids, sources, values), strict=True)
        for column, cells in zip(self._reader.columns, by_column, strict=True):
            parts[f"text {column.id}"] = column_blocks.pack_texts(cells)
            if read := self._readers.get(column.id):
                packed = _pack_values(cells, list(map(read, cells, sources, read_at)))
                parts |= {f"{part} {column.id}": packed.get(part, b"") for part in _TYPED_PARTS}
        return parts

    def regroup(self, block: int) -> dict[str, bytes]:
        ids = np.frombuffer(
            typed_values.read_block(self._store, self._collection, "_id", block), "<i8"
        )
        leaders = dict(typed_values.block_members(self._store, self._collection, block))
        groups = np.array([leaders.get(record, record) for record in ids.tolist()], "<i8")
        return {"_group": groups.tobytes()} if len(ids) else {}


def _pack_values(cells: Sequence[str], readings: list[Reading | None]) -> dict[str, bytes]:
    """Pack each cell's sort key, and its ends and unit if any cell of the block has its own."""
    keys = [one.sort_key if one else None for one in readings]
    parts = {"value": np.array(keys, "<f8").tobytes()}
    unusual = [one for one in readings if one and (one.low != one.high or one.unit is not None)]
    if any(one.is_range for one in unusual):
        ends = np.array([one.ends if one else (np.nan, np.nan) for one in readings], "<f8")
        parts |= {"low": ends[:, 0].tobytes(), "high": ends[:, 1].tobytes()}
    if units := sorted({one.unit for one in unusual if one.unit is not None}):
        parts["unit"] = column_blocks.pack_texts(
            [f"={one.unit}" if one and one.unit is not None else "" for one in readings]
        )
    missed = Counter(cell for cell, one in zip(cells, readings, strict=True) if one is None)
    unread = [cell for cell in missed if not is_blank(cell)]
    if unread or units:
        examples = [cell[:_LONGEST_EXAMPLE] for cell in unread[:_EXAMPLES]]
        parts["summary"] = json.encode(
            BlockSummary(sum(map(missed.__getitem__, unread)), examples, units)
        )
    return parts


@lru_cache(maxsize=1024)
def _wall_clock(seconds: float | None) -> float | None:
    return None if seconds is None else as_number(datetime.fromtimestamp(seconds))
