"""What each of a collection's columns holds, given that every source writes it its own way."""

from __future__ import annotations

import math
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from functools import cached_property
from statistics import median
from typing import NamedTuple

from msgspec import Struct, json
from msgspec.structs import replace

from gleanery.progress import Progress, silent
from gleanery.store import catalog, changelog, columns, facts, typed_values
from gleanery.store.consumer import Consumer
from gleanery.store.database import Store
from gleanery.store.records import decode_cells
from gleanery.values.cell_reader import cell_reader
from gleanery.values.cells import Reading, is_blank
from gleanery.values.headings import split_heading
from gleanery.values.infer import ColumnSample, infer_table
from gleanery.values.units import unit_name
from gleanery.values.value_type import METHOD, TEXT, ValueType, how_many

_SAMPLE = 1000
_FEW = 200  # In a smaller source, one record can change the verdict, and judging costs little.
_MOST_APART = 100
"""Bare numbers take another source's unit only if their median is within so many times its own."""
_WORKBOOK = re.compile(r"\.(?:xls[xmb]|ods)\b", re.IGNORECASE)
_SIZES_SAMPLED = 50
_RANGE_SHARES = {"": 0, "some": 0.25, "most": 1}


class _Judged(Struct, array_like=True):
    value_type: ValueType
    filled: int
    """How many of the sampled cells say anything."""
    typical: float
    """The median size of its amounts, in its standard unit."""


class ColumnTypes(NamedTuple):
    """A column's type, and how to read each source's cells into it."""

    value_type: ValueType
    by_source: dict[int, ValueType]

    def reader(self) -> Callable[[str, int, float], Reading | None]:
        """Return what reads a cell, given its source's id and the time that it was fetched."""
        by_type = {one: cell_reader(one) for one in set(self.by_source.values())}
        readers = {source: by_type[one] for source, one in self.by_source.items()}

        def read(cell: str, source: int, read_at: float) -> Reading | None:
            return readers[source](cell, read_at) if source in readers else None

        return read


def column_types(store: Store, collection: int) -> dict[int, ColumnTypes]:
    """Return the typing of every column, by its id."""
    judge = _FieldTypes(store, next(c for c in catalog.collections(store) if c.id == collection))
    # Every caller needs the answer at once, and judging twice does no harm, so there is no lock.
    if judge.backlog():
        with store.deriving():
            judge.run(silent)
    by_column: dict[int, dict[int, _Judged]] = defaultdict(dict)
    for source, (_, types) in judge.stored().items():
        for field, judged in zip(
            judge.fields[source], json.decode(types, type=list[_Judged]), strict=False
        ):
            by_column[field.column][source] = judged
    for derived in (one for one in facts.fact_columns(store, collection) if one.derived):
        judged = _Judged(json.decode(derived.value_type, type=ValueType), 1, 0)
        by_column[derived.column] = dict.fromkeys(judge.fields, judged) | by_column[derived.column]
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
        sources = catalog.sources(store, self.collection.id)
        workbooks = {one.id for one in sources if _WORKBOOK.search(one.address)}
        for source in changed & self.fields.keys():
            told = [(f.name, written.get(f.column, "auto")) for f in self.fields[source]]
            sample = typed_values.sample(store, source, _SAMPLE)
            key = _cache_key(sample, told)
            if len(sample) < _FEW or source not in known or known[source][0] != key:
                fresh[source] = (key, _judge(sample, told, source in workbooks))
        with store.transaction():
            typed_values.save_field_types(store, fresh)
            self.advance(head)


def _cache_key(sample: list[tuple[int, str]], told: list[tuple[str, str]]) -> str:
    """Return what changes when a source has doubled, or its sample has grown by a tenth."""
    length = round(math.log(sum(len(cells) for _, cells in sample) + 1, 1.1))
    return repr((METHOD, str(length), max(sample)[0].bit_length(), told))


def _judge(sample: list[tuple[int, str]], told: list[tuple[str, str]], is_workbook: bool) -> str:
    table = _transposed(sample, len(told))
    described = [ColumnSample(cells, *said) for cells, said in zip(table, told, strict=True)]
    types = infer_table(described, by_machine=is_workbook)
    judged = [
        _Judged(one, len(cells) - sum(map(is_blank, cells)), _typical(cells, one))
        for cells, one in zip(table, types, strict=True)
    ]
    return json.encode(judged).decode()


def _typical(cells: Sequence[str], value_type: ValueType) -> float:
    if value_type.kind in ("text", "date"):
        return 0
    read = cell_reader(value_type)
    readings = (read(cell, 0) for cell in list(filter(None, cells))[:_SIZES_SAMPLED])
    return median([abs(one.sort_key) for one in readings if one and one.unit is None] or [0])


def _reconcile(name: str, fields: dict[int, _Judged]) -> ColumnTypes:
    """Give a column the kind and unit of most of its cells, and have every source read into it."""
    votes: Counter[tuple[str, str]] = Counter()
    for field in fields.values():
        if field.value_type.kind != "text":
            votes[field.value_type.kind, field.value_type.unit] += field.filled
    doubt = next((f.value_type.doubt for f in fields.values() if f.value_type.doubt), None)
    wordy = sum(f.filled for f in fields.values() if f.value_type == TEXT)
    if votes.total() <= wordy:
        return ColumnTypes(ValueType(doubt=doubt), {})
    dated = votes["date", ""]
    is_date = 2 * dated > votes.total()
    typed = {
        source: field
        for source, field in fields.items()
        if field.value_type.kind != "text" and (field.value_type.kind == "date") == is_date
    }
    # Bare numbers go with whichever unit the other sources write.
    _, unit = max(
        ((f.value_type.kind, f.value_type.unit) for f in typed.values()),
        key=lambda vote: (vote != ("number", ""), votes[vote]),
    )
    agreeing = [field for field in typed.values() if field.value_type.unit == unit]
    sizes = {one.scale * one.multiplier for f in agreeing if (one := f.value_type).scale}
    shown, size = _shown_unit(name, unit, sizes)
    by_source = {
        source: replace(_adapted(field, unit, agreeing, sizes), shown=shown, size=size)
        for source, field in typed.items()
    }
    types = [field.value_type for field in typed.values()]
    units = {other for one in types for other in (one.unit or unit, *one.other_units)}
    ranged = sum(_RANGE_SHARES[f.value_type.ranges] * f.filled for f in typed.values())
    column = replace(
        agreeing[0].value_type,
        shown=shown,
        size=size,
        other_units=tuple(sorted(units - {unit})),
        ranges=how_many(ranged, votes.total()),
        yearless=max(one.yearless for one in types),
        doubt=doubt,
        plain=all(one.plain for one in types) and len(set(map(_bare, by_source.values()))) == 1,
        decimal_comma=any(one.decimal_comma for one in types),
        order=types[0].order if len({one.order for one in types}) == 1 else None,
    )
    return ColumnTypes(column, by_source)


def _bare(one: ValueType) -> tuple[str | None, float | None]:
    """Return what a number with no unit stands for."""
    return one.bare_unit, one.scale and one.scale * one.multiplier


def _shown_unit(name: str, unit: str, sizes: set[float]) -> tuple[str, float]:
    """Give values in the unit that the heading names, or else in the only one that cells use."""
    heading = split_heading(name)
    if heading.unit.standard == unit if heading.unit else heading.multiplier != 1:
        size = heading.size
    else:
        size = min(sizes) if len(sizes) == 1 else 1
    named = unit_name(unit, size)
    return (named, size) if named else ("", 1)


def _adapted(field: _Judged, unit: str, agreeing: list[_Judged], sizes: set[float]) -> ValueType:
    """Return how to read a source's cells into a column of this unit."""
    # What only describes the sample is left out, so that a change in it has nothing read again.
    own = replace(field.value_type, other_units=(), ranges="", yearless="", plain=False)
    bare = own.unit if own.bare_unit is None else own.bare_unit
    if own.unit == unit:
        return own
    if bare:
        return replace(own, unit=unit, bare_unit=None if bare == unit else bare)
    if own.multiplier != 1:
        return replace(own, unit=unit, bare_unit=None)
    # Its numbers state no unit. Take the one in which they are of the other sources' size.
    usual = median(one.typical for one in agreeing)

    def distance(size: float) -> float:
        return abs(math.log(field.typical * size / usual)) if field.typical and usual else 0

    size = min(sorted(sizes) or [1.0], key=distance)
    size = 1.0 if distance(1) < distance(size) else size
    is_sure = distance(size) <= math.log(_MOST_APART)
    is_sure = is_sure and not any(one.value_type.other_units for one in agreeing)
    if size > 1:
        return replace(
            own, unit=unit, bare_unit=None, multiplier=size, scale=1 if is_sure else None
        )
    return replace(own, unit=unit, bare_unit=None, scale=size if is_sure else None)
