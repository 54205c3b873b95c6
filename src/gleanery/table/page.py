"""One page of a collection's table, filtered and sorted."""

from __future__ import annotations

from msgspec import Struct

from gleanery.errors import UsageError
from gleanery.store import rows, typed_values
from gleanery.store.database import Store
from gleanery.store.records import Reader, Record
from gleanery.table.filters import Filter
from gleanery.table.query import ColumnTable

MAX_PAGE = 1000


class TableColumn(Struct, frozen=True):
    name: str
    kind: str
    """text, number, money, weight, length, volume or date."""
    unit: str


class TableRow(Struct, frozen=True):
    record: Record
    count: int
    """The records in its group."""
    sources: list[str]


class TablePage(Struct, frozen=True):
    columns: list[TableColumn]
    rows: list[TableRow]
    total: int
    """The rows that pass the filters, on all pages."""
    folded: int
    """Duplicates that have no row, as one of those stands for them."""
    lag: int
    """About how many changed records are not yet grouped, sorted and filtered as they now are."""
    notes: list[str]
    """What the filters and the order could not take into account."""


class ChartChoices(Struct, frozen=True):
    """The columns that a chart can measure and go by, and those that a first chart uses."""

    amounts: list[str]
    labels: list[str]
    value: str
    by: str

    @classmethod
    def among(cls, columns: list[TableColumn]) -> ChartChoices:
        labels = [column.name for column in columns if column.kind in ("text", "date")]
        amounts = [column.name for column in columns if column.name not in labels]
        prices = [column.name for column in columns if column.kind == "money"]
        return cls(amounts, labels, [*prices, *amounts, ""][0], [*labels, "_first_seen"][0])


def table_page(
    store: Store,
    collection: int,
    filters: list[Filter],
    sort: str,
    offset: int,
    limit: int,
    *,
    every: bool,
    lag: int,
) -> TablePage:
    if offset < 0 or not 0 <= limit <= MAX_PAGE:
        raise UsageError("workspace.page_size", most=MAX_PAGE)
    with typed_values.snapshot(store):
        table, reader = ColumnTable(store, collection), Reader(store, collection)
        passing = table.rows(filters, every=every)
        total, folded = int(passing.sum()), 0 if every else table.folded(passing)
        ids = table.ordered(passing, sort, min(offset + limit, total))[offset:].tolist()
        records = {record.id: record for record in reader.by_id(ids)}
        urls, shown = table.source_urls(), []
        for record in map(records.__getitem__, ids):
            group = rows.group(store, record.group)
            sources = [urls[one] for one in group.sources] if group else [record.source]
            shown.append(TableRow(record, group.size if group else 1, sources))
        types = [(column, table.value_type(column)) for column in reader.names]
        notes: list[str] = [*table.notes_on(filters, sort)]
    columns = [TableColumn(name, one.kind, one.label) for name, one in types]
    return TablePage(columns, shown, total, folded, lag, notes)
