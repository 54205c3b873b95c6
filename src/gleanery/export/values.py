"""The values that an export gives for its typed columns."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from gleanery.columns.types import ColumnTypes
from gleanery.columns.value_columns import TypedColumn
from gleanery.export.rows import ExportRows
from gleanery.messages import Message
from gleanery.strings import unique_name


def value_headings(lines: ExportRows, typed: Sequence[TypedColumn]) -> list[str]:
    """Name the columns of values, apart from all the others."""
    names = list(lines.names)
    for column in (one for each in typed for one in each.columns):
        names.append(unique_name(column.heading, names.__contains__))
    return names[len(lines.names) :]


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
