"""The child tables of records' own pages, as an export wants them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any

from gleanery.export.plugins import ExportPlugin, Table
from gleanery.store import children, columns
from gleanery.store.catalog import Collection
from gleanery.store.database import Store
from gleanery.strings import unique_name


def stored_children(store: Store, collection: Collection) -> ExportPlugin | None:
    has_any = children.headings(store, collection.id)
    return ExportPlugin(_lists, _sheets, is_whole=False) if has_any else None


def _lists(
    store: Store, collection: Collection, records: Sequence[int]
) -> Iterator[tuple[int, dict[str, Any]]]:
    """Every line has a list for each table, under a key that no column has."""
    taken, keys = {column.name for column in columns.columns(store, collection.id)}, {}
    for name in children.headings(store, collection.id):
        keys[name] = unique_name(name, taken.__contains__)
        taken.add(keys[name])
    found = children.rows_of(store, records)
    for record in records:
        yield record, {key: found.get(record, {}).get(name, []) for name, key in keys.items()}


def _sheets(store: Store, collection: Collection, records: Sequence[int]) -> Iterator[Table]:
    """Each row starts with its record's id. A table with no rows of theirs is left out."""
    for name, headings in children.headings(store, collection.id).items():
        rows = children.lines(store, collection.id, name, records)
        if first := next(rows, None):
            yield name, ["_id", *headings], _padded(chain([first], rows), len(headings))


def _padded(rows: Iterator[tuple[int, list[str]]], width: int) -> Iterator[list[int | str]]:
    return ([record, *cells, *[""] * (width - len(cells))] for record, cells in rows)
