"""Showing and editing how sources' fields map onto a collection's columns."""

from __future__ import annotations

from collections.abc import Sequence
from typing import get_args

from msgspec import Struct

from gleanery.columns.align import Offer, joins_and_offers, line_up
from gleanery.columns.types import column_types, sample_columns
from gleanery.errors import NotFoundError, UsageError
from gleanery.store import catalog, columns, rows, typed_values, users
from gleanery.store.database import Store
from gleanery.values.cells import is_blank
from gleanery.values.value_type import Written

# What can be said of dates, and of amounts. A word replaces the others of its row.
_OF_DATES = (("date",), ("dmy", "mdy", "ymd", "my"), ("past", "future"))
_OF_AMOUNTS = (("number",), ("decimal-point", "decimal-comma"))
_EXAMPLES_SAMPLED = 200


class ColumnReport(Struct, frozen=True):
    name: str
    kind: str
    """text, number, money, weight, length, volume or date."""
    unit: str
    doubt: str
    """Why cells that look typed were left as text; `set_column_type` settles it."""
    hidden: bool
    fields: dict[str, str]
    """What each source that fills it calls it, by the source's URL or path."""
    choices: Sequence[str] = ()
    """What `set_column_type` can be told to settle the doubt."""
    notes: Sequence[str] = ()
    """Its cells that have no value, and its other units."""
    written: Sequence[str] = ()
    """What `set_column_type` has been told."""


class ColumnMap(Struct, frozen=True):
    columns: list[ColumnReport]
    offers: list[Offer]
    """Pairs that may mean the same, and were left apart. `join_columns` accepts one."""
    joins: Sequence[str] = ()
    """Each field that was put in a column of another name, and why. `split_column` undoes it."""


def column_map(store: Store, collection: catalog.Collection) -> ColumnMap:
    # The vocabulary may have changed.
    changes = [] if catalog.is_being_filled(store, collection) else line_up(store, collection)
    joins, offers = joins_and_offers(store, collection)
    return ColumnMap(_reports(store, collection.id), offers, [*dict.fromkeys(changes + joins)])


def _reports(store: Store, collection: int) -> list[ColumnReport]:
    urls = {source.id: source.address for source in catalog.sources(store, collection)}
    fields, types = columns.fields(store, collection), column_types(store, collection)
    reports, written = [], typed_values.written(store)
    for column in columns.columns(store, collection, hidden=True):
        held = types[column.id].value_type
        called = {urls[f.source]: f.name for f in fields if f.column == column.id}
        doubt, choices = (held.doubt.message, held.doubt.choices) if held.doubt else ("", ())
        described = (column.name, held.kind, held.label, doubt, column.hidden, called, choices)
        said = [word for word in written.get(column.id, "").split() if word != "auto"]
        reports.append(ColumnReport(*described, written=said))
    return reports


def join(store: Store, collection: int, column: str, other: str) -> None:
    with store.transaction():
        into, taken = (columns.get(store, collection, one) for one in (column, other))
        kept, joining = into.id, taken.id
        if kept == joining:
            raise UsageError("workspace.join_with_itself", column=column)
        fields = [f for f in columns.fields(store, collection) if f.column in (kept, joining)]
        columns.remap(store, collection, [(field, kept) for field in fields])
        users.follow_column(store, collection, taken.name, into.name)
        rows.pin(store, [(field.source, field.slot) for field in fields])


def split(store: Store, collection: int, column: str, source: str) -> str:
    with store.transaction():
        found = columns.get(store, collection, column)
        urls = {one.id: one.address for one in catalog.sources(store, collection)}
        fields = [f for f in columns.fields(store, collection) if f.column == found.id]
        leaving = [f for f in fields if source in (f.name, urls[f.source])]
        leaving = leaving or [f for f in fields if source in urls[f.source]]
        if not 0 < len(leaving) < len(fields):
            choices = [f"{f.name} ({urls[f.source]})" for f in fields]
            raise (UsageError if leaving else NotFoundError)(
                "workspace.split_some", source=source, column=found.name, choices=choices
            )
        new = columns.add(store, collection, leaving[0].name)
        columns.remap(store, collection, [(field, new) for field in leaving])
        rows.pin(store, [(field.source, field.slot) for field in fields])
        return next(one.name for one in columns.columns(store, collection) if one.id == new)


def hide(store: Store, collection: catalog.Collection, column: str, *, hidden: bool = True) -> None:
    found = columns.get(store, collection.id, column)
    if hidden and columns.columns(store, collection.id) == [found]:
        raise UsageError("workspace.only_column", column=found.name, name=collection.name)
    columns.hide(store, collection.id, found, hidden=hidden)


def set_type(store: Store, collection: int, column: str, written: Written) -> ColumnReport:
    if written not in get_args(Written):
        raise UsageError("workspace.no_type", written=written, types=get_args(Written))
    found = columns.get(store, collection, column)
    with store.transaction():
        earlier = typed_values.written(store).get(found.id, "").split()
        rows_of = next((one for one in (_OF_DATES, _OF_AMOUNTS) if written in sum(one, ())), ())
        kept = [word for row in rows_of if written not in row for word in row if word in earlier]
        typed_values.set_written(store, collection, found.id, " ".join([*kept, written]))
        [report] = [one for one in _reports(store, collection) if one.name == found.name]
        if rows_of and report.kind == "text" and not report.doubt:
            example = _first_cell(store, collection, found.id)
            if example:
                raise UsageError(
                    "columns.not_of_type", column=found.name, written=written, example=example
                )
    return report


def _first_cell(store: Store, collection: int, column: int) -> str:
    fields = (field for field in columns.fields(store, collection) if field.column == column)
    samples = (sample_columns(store, [f.source], f.slot + 1, _EXAMPLES_SAMPLED)[-1] for f in fields)
    return next((cell for cells in samples for cell in cells if not is_blank(cell)), "")
