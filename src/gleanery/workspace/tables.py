"""A collection as a table: pages of it, charts of it, and a DataFrame."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from msgspec import Struct

from gleanery.errors import UsageError
from gleanery.store import catalog
from gleanery.store.records import Reader, Record
from gleanery.table.filters import Filter, as_filters
from gleanery.workspace.base import listed
from gleanery.workspace.columns import Columns
from gleanery.workspace.search import Searching

if TYPE_CHECKING:
    import pandas

    from gleanery.table.aggregate import Chart, Measure, Step

Where = Iterable[Filter | str] | Filter | str
MAX_PAGE = 1000
_PATIENCE = 3600
"""Seconds that an export waits for another process to finish grouping."""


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
    lag: int
    """About how many changed records are not yet grouped, sorted and filtered as they now are."""


class Tables(Columns, Searching):
    def table(
        self,
        name: str,
        *,
        where: Where = (),
        sort: str = "",
        offset: int = 0,
        limit: int = 50,
        all: bool = False,
        catch_up: bool = True,
    ) -> TablePage:
        """Return a page of a collection, with one row per group unless `all`.

        `where` holds filters such as "price>=3000", "origin=成都" or "cargo~钢". `sort` is a
        column, or "-column" for the largest first. Both also take _id, _count, _source,
        _first_seen, _changed_at and _gone_at. Turn `catch_up` off to answer at once, while
        something else calls `catch_up_table`.
        """
        from gleanery.store import rows as tables
        from gleanery.store import typed_values
        from gleanery.table.query import ColumnTable

        if offset < 0 or not 0 <= limit <= MAX_PAGE:
            raise UsageError(f"A page has up to {MAX_PAGE:,} rows, from an offset of 0 or more.")
        store, collection = self._store, catalog.get(self._store, name)
        lag = self.catch_up_table(name) if catch_up else self._table_lag(collection)
        with typed_values.snapshot(store):
            table, reader = ColumnTable(store, collection.id), Reader(store, collection.id)
            passing = table.rows(as_filters(where), every=all)
            total = int(passing.sum())
            ids = table.ordered(passing, sort, min(offset + limit, total))[offset:].tolist()
            records = {record.id: record for record in reader.by_id(ids)}
            addresses, rows = table.addresses(), []
            for record in map(records.__getitem__, ids):
                group = tables.group(store, record.group)
                sources = [addresses[one] for one in group.sources] if group else [record.source]
                rows.append(TableRow(record, group.size if group else 1, sources))
            types = [(column, table.value_type(column)) for column in reader.names]
        return TablePage([TableColumn(n, t.kind, t.label) for n, t in types], rows, total, lag)

    def chart(
        self,
        name: str,
        value: str | None = None,
        *,
        by: str | Sequence[str],
        measure: Measure = "mean",
        step: Step | None = None,
        where: Where = (),
        limit: int = 30,
        all: bool = False,
        catch_up: bool = True,
    ) -> Chart:
        """Measure a typed column by other columns, or count the rows if there is no `value`.

        By a date (or _first_seen), the points run over time in steps that fit the span. By text,
        they are the `limit` commonest labels: `chart("loads", "price", by=["from", "to"])`.
        """
        from gleanery.store import typed_values
        from gleanery.table import aggregate
        from gleanery.table.query import ColumnTable

        collection = catalog.get(self._store, name)
        if catch_up:
            self.catch_up_table(name)
        with typed_values.snapshot(self._store):
            table = ColumnTable(self._store, collection.id)
            rows = table.rows(as_filters(where), every=all)
            axes = listed(by)
            return aggregate.chart(table, rows, value, axes, measure, step, max(limit, 1))

    def dataframe(
        self, name: str, *, where: Where = (), sort: str = "", query: str = "", all: bool = False
    ) -> pandas.DataFrame:
        """Return the lines of an export as a pandas DataFrame, with numbers and dates as such.

        `frame.attrs["units"]` gives each amount's unit. A typed column with cells that have no
        value, such as "面议", has its text beside it as `NAME_text`.
        """
        from gleanery.export.dataframe import dataframe
        from gleanery.export.rows import ExportRows

        collection = catalog.get(self._store, name)
        ids = self._chosen(collection, where, sort, query, every=all)
        return dataframe(
            self._store, ExportRows(self._store, collection, self._progress, every=all, ids=ids)
        )

    def catch_up_table(self, name: str) -> int:
        """Group and index what has changed; return the lag if another process is doing so."""
        from gleanery.groups import update
        from gleanery.search import keywords
        from gleanery.table import column_store

        collection = catalog.get(self._store, name)
        keywords.catch_up(self._store, collection, self._progress)
        ungrouped = update.catch_up(self._store, collection, self._progress)
        return max(ungrouped, column_store.catch_up(self._store, collection, self._progress))

    def _table_lag(self, collection: catalog.Collection) -> int:
        from gleanery.groups import update
        from gleanery.table import column_store

        return max(update.lag(self._store, collection), column_store.lag(self._store, collection))

    def _chosen(
        self, collection: catalog.Collection, where: Where, sort: str, query: str, *, every: bool
    ) -> list[int] | None:
        """Catch up fully, and return the ids that filters and a search choose; None for all."""
        from gleanery.groups import update
        from gleanery.search import keywords

        store, filters = self._store, as_filters(where)
        keywords.catch_up(store, collection, self._progress)
        update.catch_up(store, collection, self._progress, wait=_PATIENCE)
        if not (filters or sort or query):
            return None
        from gleanery.store.typed_values import snapshot
        from gleanery.table import column_store
        from gleanery.table.query import ColumnTable

        column_store.catch_up(store, collection, self._progress, wait=_PATIENCE)
        matches = list(self.matches(query, collection.name)) if query else None
        with snapshot(store):
            table = ColumnTable(store, collection.id)
            rows = table.rows(filters, every=every)
            if matches is not None:
                rows &= table.in_groups_of(matches)
            return list(map(int, table.ordered(rows, sort, len(rows))))
