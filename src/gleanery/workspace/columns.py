"""Seeing and editing how sources' fields map onto a collection's columns."""

from __future__ import annotations

from typing import TYPE_CHECKING, get_args

from msgspec import Struct

from gleanery.columns.align import Offer, line_up, offers
from gleanery.errors import NotFoundError, UsageError
from gleanery.store import catalog, columns, rows
from gleanery.workspace.base import WorkspaceBase

if TYPE_CHECKING:
    from gleanery.values.infer import Written


class ColumnReport(Struct, frozen=True):
    name: str
    kind: str
    """text, number, money, weight, length, volume or date."""
    unit: str
    doubt: str
    """Why cells that look typed were left as text; `set_column_type` settles it."""
    hidden: bool
    fields: dict[str, str]
    """What each source that fills it calls it, by the source's address."""


class ColumnMap(Struct, frozen=True):
    columns: list[ColumnReport]
    offers: list[Offer]
    """Pairs that may mean the same, and were left apart. `join_columns` accepts one."""


class Columns(WorkspaceBase):
    def columns(self, name: str) -> ColumnMap:
        """Return a collection's columns, with their types and their names in each source."""
        from gleanery.columns.types import column_types

        store, collection = self._store, catalog.get(self._store, name)
        if not catalog.is_being_filled(store, collection):
            line_up(store, collection)  # The vocabulary may have changed.
        addresses = {source.id: source.address for source in catalog.sources(store, collection.id)}
        known = columns.columns(store, collection.id, hidden=True)
        fields, typings = columns.fields(store, collection.id), column_types(store, collection.id)
        reports = []
        for column in known:
            held = typings[column.id].value_type
            called = {addresses[f.source]: f.name for f in fields if f.column == column.id}
            reports.append(
                ColumnReport(column.name, held.kind, held.label, held.doubt, column.hidden, called)
            )
        return ColumnMap(reports, offers(store, collection))

    def join_columns(self, name: str, column: str, other: str) -> None:
        """Make `other` part of `column`, for good. No source may fill both."""
        store, collection = self._store, catalog.get(self._store, name).id
        with store.transaction():
            kept, joining = (columns.get(store, collection, one).id for one in (column, other))
            if kept == joining:
                raise UsageError(f"Name two different columns to join, not {column!r} twice.")
            fields = [f for f in columns.fields(store, collection) if f.column in (kept, joining)]
            columns.remap(store, collection, [(field, kept) for field in fields])
            rows.pin(store, [(field.source, field.slot) for field in fields])

    def split_column(self, name: str, column: str, source: str) -> str:
        """Take some sources' cells out of a column, for good, and return their new column's name.

        `source` is what those sources call the column, or a part of their address.
        """
        store, collection = self._store, catalog.get(self._store, name).id
        with store.transaction():
            found = columns.get(store, collection, column)
            addresses = {one.id: one.address for one in catalog.sources(store, collection)}
            fields = [f for f in columns.fields(store, collection) if f.column == found.id]
            leaving = [
                field for field in fields if source in (field.name, addresses[field.source])
            ] or [field for field in fields if source in addresses[field.source]]
            if not 0 < len(leaving) < len(fields):
                choices = ", ".join(f"{f.name} in {addresses[f.source]}" for f in fields)
                raise (UsageError if leaving else NotFoundError)(
                    f"{source!r} must match some, not all, of what fills {found.name!r}: {choices}."
                )
            new = columns.add(store, collection, leaving[0].name)
            columns.remap(store, collection, [(field, new) for field in leaving])
            rows.pin(store, [(field.source, field.slot) for field in fields])
            return next(one.name for one in columns.columns(store, collection) if one.id == new)

    def rename_column(self, name: str, column: str, new_name: str) -> None:
        collection = catalog.get(self._store, name).id
        columns.rename(
            self._store, collection, columns.get(self._store, collection, column), new_name
        )

    def hide_column(self, name: str, column: str, *, hidden: bool = True) -> None:
        """Leave a column out of tables, searches and exports, or bring it back. Its cells stay."""
        collection = catalog.get(self._store, name).id
        found = columns.get(self._store, collection, column)
        if hidden and columns.columns(self._store, collection) == [found]:
            raise UsageError(f"{found.name!r} is the only column of {name!r}, so it must stay.")
        columns.hide(self._store, collection, found, hidden=hidden)

    def set_column_type(self, name: str, column: str, written: Written) -> None:
        """Say what a column's cells do not show.

        That is the order of its dates ("dmy", "mdy", "ymd"), its "decimal-comma" or
        "decimal-point", or that it is "text" or a "number". "auto" takes it back.
        """
        from gleanery.store import typed_values
        from gleanery.values.infer import Written

        if written not in get_args(Written):
            raise UsageError(f"{written!r} is no type. Use one of: {', '.join(get_args(Written))}.")
        collection = catalog.get(self._store, name).id
        found = columns.get(self._store, collection, column)
        typed_values.set_written(self._store, collection, found.id, written)
