"""What each of a collection's columns holds, given that every source writes it its own way."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from msgspec import Struct, json
from msgspec.structs import replace

from gleanery.progress import Progress, silent
from gleanery.store import catalog, changelog, columns, typed_values
from gleanery.store.consumer import Consumer
from gleanery.store.database import Store
from gleanery.store.records import decode_cells
from gleanery.values.amounts import unit_name
from gleanery.values.headings import split_heading
from gleanery.values.infer import TEXT, ValueType, Written, infer, is_blank

# Raise this whenever the same cells would get another type or value.
METHOD = 2
_SAMPLE = 1000
_FEW = 200  # In a smaller source, one record can change the verdict, and judging costs little.


class _Judged(Struct, array_like=True):
    value_type: ValueType
    filled: int
    """How many of the sampled cells say anything."""


class ColumnTypes(NamedTuple):
    """A column's type, and how to read each source's cells into it."""

    value_type: ValueType
    by_source: dict[int, ValueType]


def column_types(store: Store, collection: int) -> dict[int, ColumnTypes]:
    """Return the typing of every column, by its id."""
    judge = _FieldTypes(store, next(c for c in catalog.collections(store) if c.id == collection))
    # Every caller needs the answer at once, and judging twice does no harm, so there is no lock.
    if judge.backlog():
        judge.run(silent)
    by_column: dict[int, dict[int, _Judged]] = defaultdict(dict)
    for source, (_, types) in judge.stored().items():
        for field, judged in zip(
            judge.fields[source], json.decode(types, type=list[_Judged]), strict=False
        ):
            by_column[field.column][source] = judged
    known = columns.columns(store, collection, hidden=True)
    return {column.id: _reconcile(column.name, by_column[column.id]) for column in known}


def sample_columns(
    store: Store, sources: Sequence[int], width: int, size: int
) -> list[tuple[str, ...]]:
    """Return a fair sample of some sources' records, as the cells of each slot."""
    share = size // len(sources)
    return _transposed(
        [row for one in sources for row in typed_values.sample(store, one, share)], width
    )


def _transposed(sample: list[tuple[int, str]], width: int) -> list[tuple[str, ...]]:
    padding = [""] * width
    rows = [(decode_cells(cells) + padding)[:width] for _, cells in sample]
    return list(zip(*rows, strict=True)) or [()] * width


class _FieldTypes(Consumer):
    """Judges the fields of each source whose records have changed enough."""

    name = "types"
    changes = ("added", "edited")

    def version(self) -> str:
        return str(METHOD)

    @cached_property
    def fields(self) -> dict[int, list[columns.Field]]:
        by_source = defaultdict(list)
        for field in columns.fields(self.store, self.collection.id):
            by_source[field.source].append(field)
        return by_source

    def stored(self) -> dict[int, tuple[str, str]]:
        known = typed_values.field_types(self.store, self.collection.id)
        return {source: one for source, one in known.items() if one[0].startswith(f"({METHOD}, '")}

    def run(self, progress: Progress) -> None:
        store, head = self.store, changelog.head(self.store, self.collection.id)
        changed = typed_values.sources_changed(store, self.collection.id, self.cursor())
        known, written, fresh = self.stored(), typed_values.written(store), {}
        for source in changed & self.fields.keys():
            told = [(f.name, written.get(f.column, "auto")) for f in self.fields[source]]
            sample = typed_values.sample(store, source, _SAMPLE)
            key = _cache_key(sample, told)
            if len(sample) < _FEW or source not in known or known[source][0] != key:
                fresh[source] = (key, _judge(sample, told))
        with store.transaction():
            typed_values.save_field_types(store, fresh)
            self.advance(head)


def _cache_key(sample: list[tuple[int, str]], told: list[tuple[str, Written]]) -> str:
    """Return what changes when a source has doubled, or its sample has grown by a tenth."""
    length = round(math.log(sum(len(cells) for _, cells in sample) + 1, 1.1))
    return repr((METHOD, str(length), max(sample)[0].bit_length(), told))


def _judge(sample: list[tuple[int, str]], told: list[tuple[str, Written]]) -> str:
    judged = [
        _Judged(infer(cells, name, written), len(cells) - sum(map(is_blank, cells)))
        for cells, (name, written) in zip(_transposed(sample, len(told)), told, strict=True)
    ]
    return json.encode(judged).decode()


def _reconcile(name: str, fields: dict[int, _Judged]) -> ColumnTypes:
    votes: Counter[tuple[str, str]] = Counter()
    for field in fields.values():
        if field.value_type.kind != "text":
            votes[field.value_type.kind, field.value_type.unit] += field.filled
    doubt = next((f.value_type.doubt for f in fields.values() if f.value_type.doubt), None)
    wordy = sum(f.filled for f in fields.values() if f.value_type == TEXT)
    if votes.total() <= wordy:
        return ColumnTypes(ValueType(doubt=doubt), {})
    # Bare numbers go with whichever unit the other sources write.
    winner = max(votes, key=lambda vote: (vote != ("number", ""), votes[vote]))
    types = {source: field.value_type for source, field in fields.items() if field.filled}
    agreeing = [one for one in types.values() if (one.kind, one.unit) == winner]
    scales = {one.scale for one in agreeing}
    column = replace(agreeing[0], scale=scales.pop() if len(scales) == 1 else None, doubt=doubt)
    shown, size = _shown_unit(name, column)
    by_source = {
        source: replace(_adapted(one, column), shown=shown, size=size)
        for source, one in types.items()
    }
    plain = all(one.plain and one.scale == column.scale for one in by_source.values())
    return ColumnTypes(replace(column, plain=plain, shown=shown, size=size), by_source)


def _shown_unit(name: str, column: ValueType) -> tuple[str, float]:
    """Give values in the unit that the heading names, or else in the only one that cells use."""
    heading = split_heading(name)
    if heading.unit.standard == column.unit if heading.unit else heading.multiplier != 1:
        size = heading.size
    else:
        size = column.scale or 1
    named = unit_name(column.unit, size)
    return (named, size) if named else ("", 1)


def _adapted(field: ValueType, column: ValueType) -> ValueType:
    """Return how to read a source's cells in the column's unit."""
    if (field.kind, field.unit) == (column.kind, column.unit):
        return field
    if field.kind in ("text", "date") or column.kind == "date":
        return TEXT
    scale = None if field.unit else field.scale if field.scale != 1 else column.scale
    return replace(field, kind=column.kind, unit=column.unit, scale=scale)
