"""Writing a collection's lines as JSONL, CSV, XLSX or Parquet."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO, get_args

from msgspec import json
from msgspec.structs import replace

from gleanery.columns.types import ColumnTypes, column_types
from gleanery.columns.value_columns import TypedColumn
from gleanery.errors import UsageError
from gleanery.export.csv import without_controls, write_csv
from gleanery.export.plugins import ExportPlugin
from gleanery.export.report import ExportReport, Format
from gleanery.export.rows import ExportRows, Fact
from gleanery.messages import Message
from gleanery.store.database import Store
from gleanery.store.typed_values import snapshot
from gleanery.strings import unique_name
from gleanery.values.cells import is_plain

if TYPE_CHECKING:
    from gleanery.export.xlsx import Cell

FACT_TYPES: dict[str, type] = {"_count": int, "_copies": int, "_group": int, "_sources": list}
FACT_TYPES |= {"_url": str, "_change": str, "_was": str}
"""What each fact holds, where that is not a time."""

_SUFFIXES: dict[str, Format] = {f".{name}": name for name in get_args(Format)} | {
    ".ndjson": "jsonl"
}


def choose_format(given: Format | None, path: Path | None) -> Format:
    """Return the format that was asked for, or else the one that a file's name stands for."""
    suffix = f".{given}" if given else path.suffix.lower() if path else ""
    if suffix and suffix not in _SUFFIXES:
        raise UsageError("export.unknown_format", format=suffix[1:])
    return _SUFFIXES.get(suffix, "jsonl")


def write(
    store: Store, file: BinaryIO, lines: ExportRows, format: Format, plugins: Sequence[ExportPlugin]
) -> ExportReport:
    notes = []
    plugin = next((one for one in plugins if one.kind == lines.collection.kind), None)
    typings = column_types(store, lines.collection.id) if format in ("xlsx", "parquet") else {}
    with snapshot(store):
        if plugin and format in ("jsonl", "xlsx", "tagged"):
            notes = _with_child_tables(store, file, lines, format, plugin)
        elif format == "tagged":
            raise UsageError("export.not_tagged", name=lines.collection.name)
        elif format == "jsonl":
            _as_jsonl(file, lines)
        elif format == "csv":
            _as_csv(file, lines)
        elif format == "xlsx":
            notes = _as_xlsx(file, lines, typings)
        else:
            notes = _as_parquet(file, lines, typings)
    notes += doubts(lines, typings) if typings else []
    counts = (lines.written, lines.folded, lines.off_topic)
    return ExportReport(lines.collection.name, format, *counts, notes)


def _write_objects(file: BinaryIO, objects: Iterator[Mapping[str, object]]) -> None:
    encode_lines = json.Encoder().encode_lines
    while batch := list(islice(objects, 500)):
        lines = encode_lines(batch)
        # JSON escapes ESC, but not the 8-bit controls that terminals obey too.
        file.write(without_controls(lines.decode()).encode() if file.isatty() else lines)


def _as_jsonl(file: BinaryIO, lines: ExportRows) -> None:
    keys = _header(lines)
    rows = ((*cells, record, *facts) for cells, record, facts, _, _ in lines.rendered(_for_json))
    _write_objects(file, (dict(zip(keys, row, strict=True)) for row in rows))


def _with_child_tables(
    store: Store, file: BinaryIO, lines: ExportRows, format: Format, plugin: ExportPlugin
) -> list[str]:
    """Child tables are lists in JSONL, and sheets of their own in XLSX."""
    from gleanery.export.xlsx import Sheet, write_xlsx

    facts = {record: said for _, record, said, _, _ in lines.rendered(_for_json)}
    chosen = (store, lines.collection, list(facts))
    if format == "xlsx":
        return write_xlsx(file, (Sheet(*sheet) for sheet in plugin.sheets(*chosen)))
    if format == "tagged":
        file.writelines(map(str.encode, plugin.tagged(*chosen)))
        return []
    keys = ["_id", *lines.facts]
    _write_objects(
        file,
        (
            line | dict(zip(keys, (record, *facts[record]), strict=True))
            for record, line in plugin.objects(*chosen)
        ),
    )
    return []


def _as_csv(file: BinaryIO, lines: ExportRows) -> None:
    rows = lines.rendered(lambda fact: str(_flat(fact)))
    write_csv(
        file, _header(lines), ((*cells, str(record), *facts) for cells, record, facts, _, _ in rows)
    )


def _as_xlsx(file: BinaryIO, lines: ExportRows, typings: Mapping[int, ColumnTypes]) -> list[str]:
    """Bare numbers and whole dates become such cells; other values get a column of their own."""
    from gleanery.export.xlsx import Sheet, write_xlsx

    plain = {column: one for column, one in typings.items() if one.value_type.plain}
    beside = typed_columns(
        lines, {column: one for column, one in typings.items() if column not in plain}
    )
    in_place = typed_columns(lines, {column: _as_written(one) for column, one in plain.items()})

    def rows() -> Iterator[Sequence[Cell]]:
        for cells, record, facts, source, read_at in lines.rendered(_flat):
            row: list[Cell] = list(cells)
            for column in in_place:
                cell = cells[column.position]
                reading = column.read(cell, source, read_at) if is_plain(cell) else None
                [value] = column.split(cell, reading)
                row[column.position] = cell if value is None else value
            for column in beside:
                row += column.values(cells, source, read_at)
            yield (*row, record, *facts)

    notes = write_xlsx(file, [Sheet(lines.collection.name, _header(lines, beside), rows())])
    return [*notes, *(note for column in (*in_place, *beside) for note in column.notes())]


def _as_parquet(file: BinaryIO, lines: ExportRows, typings: Mapping[int, ColumnTypes]) -> list[str]:
    """Every column is text, and each typed one has a column of values as well."""
    from gleanery.export.parquet import write_parquet

    beside = typed_columns(lines, typings)
    types: list[Any] = [str] * len(lines.columns)
    types += [one.holds for column in beside for one in column.columns]
    rows = (
        (*cells, *[v for one in beside for v in one.values(cells, source, read_at)], record, *facts)
        for cells, record, facts, source, read_at in lines.rendered(without_zone)
    )
    types += [int, *(FACT_TYPES.get(name, datetime) for name in lines.facts)]
    write_parquet(file, _header(lines, beside), types, rows)
    return [note for column in beside for note in column.notes()]


def _for_json(fact: Fact) -> object:
    return fact.isoformat() if isinstance(fact, datetime) else fact


def without_zone(fact: Fact) -> object:
    """Return a fact for a typed column, in which times are local like those in cells."""
    return fact if fact is None or isinstance(fact, list) else _flat(fact)


def _flat(fact: Fact) -> int | str | datetime:
    """Return a fact as one cell of a spreadsheet."""
    if isinstance(fact, datetime):
        return fact.replace(tzinfo=None)
    if isinstance(fact, dict):
        return "; ".join(f"{name}: {text}" for name, text in fact.items())
    return "; ".join(fact) if isinstance(fact, list) else "" if fact is None else fact


def _header(lines: ExportRows, beside: Sequence[TypedColumn] = ()) -> list[str]:
    names = [column.name for column in lines.columns]
    for column in (one for typed in beside for one in typed.columns):
        names.append(unique_name(column.heading, names.__contains__))
    return [*names, "_id", *lines.facts]


def typed_columns(lines: ExportRows, typings: Mapping[int, ColumnTypes]) -> list[TypedColumn]:
    return [
        TypedColumn(position, column.name, types)
        for position, column in enumerate(lines.columns)
        if (types := typings.get(column.id)) and types.by_source
    ]


def doubts(lines: ExportRows, typings: Mapping[int, ColumnTypes]) -> list[str]:
    return [
        Message("export.stays_text", column=column.name, doubt=doubt.message)
        for column in lines.columns
        if column.id in typings and (doubt := typings[column.id].value_type.doubt)
    ]


def _as_written(types: ColumnTypes) -> ColumnTypes:
    """Under the heading "预算（万元）", the cell 120 must stay 120."""
    unscaled = {
        source: replace(one, size=(one.scale or 1) * one.multiplier)
        for source, one in types.by_source.items()
    }
    return ColumnTypes(types.value_type, unscaled)
