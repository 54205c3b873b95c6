"""The workspace's calls for a collection as a table: its pages and charts."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from msgspec.structs import replace

from gleanery.table.filters import Filter, as_filters
from gleanery.workspace.base import WorkspaceBase, listed

if TYPE_CHECKING:
    from gleanery.table.aggregate import Chart, Measure, Step
    from gleanery.table.page import TablePage

Where = Iterable[Filter | str] | Filter | str


class Tables(WorkspaceBase):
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
        from gleanery.table.column_store import ValueIndex
        from gleanery.table.page import table_page

        collection = self._collection(name)
        filters = as_filters(where, self._column_names(collection))
        lag = self.catch_up_table(name) if catch_up else ValueIndex(self._store, collection).lag()
        return table_page(
            self._store, collection.id, filters, sort, offset, limit, every=all, lag=lag
        )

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
        largest: bool = False,
        all: bool = False,
        catch_up: bool = True,
    ) -> Chart:
        """Measure a typed column by other columns, or count the rows if there is no `value`.

        By a date (or _first_seen), the points run over time in steps that fit the span. By text,
        they are the `limit` commonest labels: `chart("loads", "price", by=["from", "to"])`.
        With `largest`, they are those that measure most, or least for a minimum.
        """
        from gleanery.store import typed_values
        from gleanery.table import aggregate
        from gleanery.table.query import ColumnTable

        collection = self._collection(name)
        if catch_up:
            self.catch_up_table(name)
        with typed_values.snapshot(self._store):
            table = ColumnTable(self._store, collection.id)
            rows = table.rows(as_filters(where, self._column_names(collection)), every=all)
            axes = listed(by)
            chart = aggregate.chart(
                table, rows, value, axes, measure, step, max(limit, 1), largest=largest
            )
            return chart if all else replace(chart, folded=table.folded(rows))

    def catch_up_table(self, name: str) -> int:
        """Group and index what has changed; return the lag if another process is doing so."""
        from gleanery.table.column_store import ValueIndex

        return ValueIndex(self._store, self._collection(name)).catch_up_for_reader(self._progress)
