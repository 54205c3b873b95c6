"""Which records an export holds, and in what order."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from gleanery.groups.update import Grouping
from gleanery.progress import Progress
from gleanery.store.catalog import Collection
from gleanery.store.database import Store
from gleanery.store.typed_values import snapshot
from gleanery.table.filters import Filter

_WAIT_SECONDS = 3600
"""An export waits this long for another process to finish grouping."""


def selected_ids(
    store: Store,
    collection: Collection,
    filters: list[Filter],
    sort: str,
    search: Callable[[], Iterable[int]] | None,
    progress: Progress,
    *,
    every: bool,
) -> tuple[list[int] | None, list[str]]:
    """Catch up fully, and return the ids that filters and a search choose (None for all).

    With them come notes on what the filters and the order could not take into account.
    """
    if not (filters or sort or search):
        Grouping(store, collection).catch_up(progress, _WAIT_SECONDS)
        return None, []
    from gleanery.table.column_store import ValueIndex
    from gleanery.table.query import ColumnTable

    ValueIndex(store, collection).catch_up(progress, _WAIT_SECONDS)
    matches = list(search()) if search else None
    with snapshot(store):
        table = ColumnTable(store, collection.id)
        rows = table.rows(filters, every=every)
        if matches is not None:
            rows &= table.in_groups_of(matches)
        return table.ordered(rows, sort, len(rows)).tolist(), [*table.notes_on(filters, sort)]
