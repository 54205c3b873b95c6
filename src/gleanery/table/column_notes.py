"""Adding to a collection's column map what only a look at every cell can tell."""

from __future__ import annotations

from msgspec.structs import replace

from gleanery.columns.edit import ColumnMap
from gleanery.messages import Message
from gleanery.progress import Progress
from gleanery.store.catalog import Collection, is_being_filled
from gleanery.store.database import Store
from gleanery.store.typed_values import snapshot
from gleanery.table.column_store import ValueIndex
from gleanery.table.query import ColumnTable


class _Ungrouped(ValueIndex):
    upstream = None  # Grouping takes far longer, and changes no cell's value.


def with_notes(
    store: Store, collection: Collection, mapping: ColumnMap, progress: Progress
) -> ColumnMap:
    """Name each column's cells that have no value, its other units, and years that are guessed."""
    if all(column.kind == "text" for column in mapping.columns):
        return mapping
    if not is_being_filled(store, collection):
        _Ungrouped(store, collection).catch_up(progress)
    with snapshot(store):
        table = ColumnTable(store, collection.id)
        noted = [
            one if one.hidden else replace(one, notes=_notes(table, one.name))
            for one in mapping.columns
        ]
    return replace(mapping, columns=noted)


def _notes(table: ColumnTable, name: str) -> list[Message]:
    notes = table.notes([name])
    if example := table.value_type(name).yearless:
        notes.append(Message("values.yearless", column=name, example=example))
    return notes
