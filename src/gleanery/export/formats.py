"""Writing a collection's lines as JSONL, CSV, XLSX or Parquet.

A new format needs its name in `report.Format`, which every face reads, and a branch in `write`.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from itertools import chain, islice, repeat, starmap
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO, get_args

from msgspec import defstruct, json

from gleanery.errors import UsageError
from gleanery.export import csv
from gleanery.export.children import stored_children
from gleanery.export.plugins import ExportPlugin
from gleanery.export.report import ExportReport, Format
from gleanery.export.rows import FACT_TYPES, ExportRows, Fact, as_cell, without_zone
from gleanery.store.database import Store
from gleanery.store.typed_values import snapshot
from gleanery.strings import without_controls

if TYPE_CHECKING:
    from gleanery.columns.types import ColumnTypes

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
    store: Store, file: BinaryIO, lines: ExportRows, format: Format, plugin: ExportPlugin | None
) -> ExportReport:
    if format == "tagged" and not plugin:
        raise UsageError("export.not_tagged", name=lines.collection.name)
    if format == "tagged" and lines.chosen:
        raise UsageError("export.tagged_columns")
    notes = []
    tables = None if lines.chosen else plugin or stored_children(store, lines.collection)
    if tables and tables.tagged and format == "tagged":
        with snapshot(store):
            file.writelines(map(str.encode, tables.tagged(store, lines.collection, _ids(lines))))
    elif tables and tables.is_whole and format == "xlsx":
        from gleanery.export.xlsx import OutputSheet, write_xlsx

        with snapshot(store):
            sheets = tables.sheets(store, lines.collection, _ids(lines))
            notes = write_xlsx(file, starmap(OutputSheet, sheets))
    elif format in ("xlsx", "parquet"):
        notes = _with_values(store, file, lines, format, tables)
    else:
        with snapshot(store):
            _as_csv(file, lines) if format == "csv" else _as_jsonl(store, file, lines, tables)
    counts = (lines.written, lines.folded, lines.off_topic)
    return ExportReport(lines.collection.name, format, *counts, notes)


def _ids(lines: ExportRows) -> list[int]:
    return [record for block in lines.blocks(_for_json) for record in block.ids]


def _with_values(
    store: Store, file: BinaryIO, lines: ExportRows, format: Format, tables: ExportPlugin | None
) -> list[str]:
    """Only these formats load the code that reads amounts and dates."""
    from gleanery.columns.types import column_types
    from gleanery.export.values import doubts

    typings = column_types(store, lines.collection.id)
    with snapshot(store):
        if format == "xlsx":
            from gleanery.export.sheet_layout import write_sheet

            notes = write_sheet(store, file, lines, typings, tables)
        else:
            notes = _as_parquet(file, lines, typings)
    return notes + doubts(lines, typings)


def _write_objects(file: BinaryIO, objects: Iterator[object]) -> None:
    encode_lines = json.Encoder().encode_lines
    while batch := list(islice(objects, 500)):
        lines = encode_lines(batch)
        # JSON escapes ESC, but not the 8-bit controls that terminals obey too.
        file.write(without_controls(lines.decode()).encode() if file.isatty() else lines)


def _as_jsonl(store: Store, file: BinaryIO, lines: ExportRows, tables: ExportPlugin | None) -> None:
    """Every line has all the documented keys, whichever columns were chosen."""
    own, facts = lines.names[: len(lines.columns)], lines.names[len(lines.columns) :]
    line = _line_type(lines.names)
    for block in lines.blocks(_for_json):
        columns = (*block.cells, block.ids, *block.facts)
        rows = zip(*columns, strict=True)
        if tables:
            found = dict(tables.objects(store, lines.collection, block.ids))
            objects: Iterator[object] = (
                ({} if tables.is_whole else dict(zip(own, row, strict=False)))
                | found[record]
                | dict(zip(facts, row[len(own) :], strict=True))
                for record, row in zip(block.ids, rows, strict=True)
                if record in found
            )
        elif line:
            objects = map(line, *columns)
        else:
            objects = map(dict, map(zip, repeat(lines.names), rows))
        _write_objects(file, objects)


def _line_type(keys: Sequence[str]) -> type | None:
    """A struct is made and encoded in half a dict's time, but has no keys that need escaping."""
    fields = {f"field_{at}": key for at, key in enumerate(keys)}
    try:
        return defstruct("Line", fields, rename=fields, gc=False)
    except ValueError:
        return None


def _as_csv(file: BinaryIO, lines: ExportRows) -> None:
    header = lines.chosen or lines.names
    csv.write_csv(file, header, ())
    for block in lines.blocks(lambda fact: csv.as_field(str(as_cell(fact)))):
        fields = (*map(csv.as_fields, block.cells), list(map(str, block.ids)), *block.facts)
        columns = dict(zip(lines.names, fields, strict=True))
        csv.write_fields(file, [columns[name] for name in header])


def _as_parquet(file: BinaryIO, lines: ExportRows, typings: Mapping[int, ColumnTypes]) -> list[str]:
    """Every column is text, and each typed one has a column of values as well."""
    from gleanery.export.parquet import write_parquet
    from gleanery.export.values import typed_columns, value_headings

    beside = typed_columns(lines, typings)
    own, added = lines.names[: len(lines.columns)], value_headings(lines, beside)
    facts = lines.names[len(own) :]
    types: dict[str, type] = dict.fromkeys(own, str)
    types |= {name: FACT_TYPES.get(name, datetime) for name in facts}
    types |= zip(added, (one.holds for column in beside for one in column.columns), strict=True)
    header = [*lines.chosen, *added] if lines.chosen else [*own, *added, *facts]

    def blocks() -> Iterator[list[Sequence[Any]]]:
        for block in lines.blocks(without_zone):
            values = (one.values(block.cells[one.position], block.readings) for one in beside)
            given = (*block.cells, block.ids, *block.facts, *chain.from_iterable(values))
            columns = dict(zip(types, given, strict=True))
            yield [columns[name] for name in header]

    write_parquet(file, {name: types[name] for name in header}, blocks())
    return [note for column in beside for note in column.notes()]


def _for_json(fact: Fact) -> object:
    return fact.isoformat() if isinstance(fact, datetime) else fact
