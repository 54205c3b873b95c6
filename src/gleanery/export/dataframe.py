"""A collection as a pandas DataFrame."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import datetime
from itertools import chain, islice
from typing import Any

from gleanery.columns.types import column_types
from gleanery.columns.value_columns import TypedColumn, parts_for
from gleanery.errors import needs_extra
from gleanery.export.rows import FACT_TYPES, ExportRows, without_zone
from gleanery.export.values import doubts, typed_columns
from gleanery.store.database import Store
from gleanery.strings import unique_name

with needs_extra("pandas"):
    import pandas


def dataframe(store: Store, lines: ExportRows, notes: Sequence[str]) -> pandas.DataFrame:
    """Return the lines, indexed by record id."""
    types = column_types(store, lines.collection.id)
    typed = {column.position: column for column in typed_columns(lines, types)}
    blocks = list(lines.blocks(without_zone))
    runs = [run for block in blocks for run in block.readings]
    names = [column.name for column in lines.columns]
    series: dict[str, Any] = {}
    units: dict[str, str] = {}
    for position, name in enumerate(names):
        cells = list(chain.from_iterable(block.cells[position] for block in blocks))
        series[name] = texts = _array([cell or None for cell in cells], str)
        if not (column := typed.get(position)):
            continue
        _widen(column, cells, runs)
        found = column.values(cells, runs)
        for part, values in zip(column.columns, found, strict=True):
            heading = unique_name(f"{name}_{part.part}", names.__contains__) if part.part else name
            series[heading] = _array(values, _holding(part.holds, column.value_type.kind, values))
            units |= {heading: part.unit} if part.unit else {}
        if series[name].count() < texts.count():
            series[unique_name(f"{name}_text", names.__contains__)] = texts
    for position, name in enumerate(lines.facts):
        said = list(chain.from_iterable(block.facts[position] for block in blocks))
        series[name] = _array(said, FACT_TYPES.get(name, datetime))
    if lines.chosen:  # The columns that typed ones gain come last.
        first = [name for name in lines.chosen if name != "_id"]
        series = {
            name: series[name]
            for name in (*first, *series)
            if name in first or name not in lines.names
        }
    frame = pandas.DataFrame(series, index=range(lines.written))
    frame.index = pandas.Index(
        [one for block in blocks for one in block.ids], dtype="int64", name="_id"
    )
    unread = [note for column in typed.values() for note in column.notes()]
    told = dict.fromkeys([*notes, *doubts(lines, types), *unread])
    frame.attrs |= {"units": units, "notes": list(told)}
    frame.attrs |= {"folded": lines.folded, "off_topic": lines.off_topic}
    return frame


def _widen(
    column: TypedColumn, cells: Sequence[str], runs: Sequence[tuple[int, int, float]]
) -> None:
    """Make room for a range or a unit that is too rare to have been in the column's sample."""
    remaining = iter(cells)
    # The time of reading moves a date, but makes none a range.
    distinct = {
        (cell, source): read_at
        for count, source, read_at in runs
        for cell in set(islice(remaining, count))
    }
    readings = (column.read(*place, read_at) for place, read_at in distinct.items())
    found = set(filter(None, readings))
    ranges = column.value_type.ranges or "some" * any(one.is_range for one in found)
    several_units = any(one.unit is not None for one in found)
    column.parts = parts_for(ranges, several_units or bool(column.value_type.other_units))


def _holding(holds: type, kind: str, values: Sequence[object]) -> type:
    """Counts and years are integers, unless one is missing, as with `pandas.read_csv`."""
    if holds is not float:
        return holds
    whole = (isinstance(one, float) and one.is_integer() and abs(one) < 2**53 for one in values)
    return int if kind == "number" and all(whole) else float


def _array(values: Sequence[object], holding: type) -> Any:
    dtypes = {datetime: "datetime64[s]", float: "float64", int: "int64", str: "string"}
    return pandas.Series(values, dtype=dtypes.get(holding, "object"))
