"""What the workspace's mixins share: the store, the search indexes and reading records."""

from __future__ import annotations

import logging
import os
from collections.abc import Iterable, Iterator
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Self

from gleanery import (
    logs,  # noqa: F401 (it keeps secrets out of a calling program's log)
    plugins,
)
from gleanery.progress import Progress, silent
from gleanery.store import attachments, catalog, children, columns, records
from gleanery.store.database import Store
from gleanery.store.records import Event, Reader, Record
from gleanery.version import __version__

if TYPE_CHECKING:
    from gleanery.crawl.options import Placement
    from gleanery.crawl.orders import Dispatcher
    from gleanery.search.indexes import IndexSet

log = logging.getLogger(__name__)


def listed(given: str | Iterable[str]) -> list[str]:
    """Take one text as a list of one, not as its letters."""
    return [given] if isinstance(given, str) else list(given)


class WorkspaceBase:
    def __init__(
        self,
        path: str | os.PathLike[str] = "gleanery-data",
        *,
        create: bool = True,
        progress: Progress = silent,
    ) -> None:
        self._store = Store(Path(path).expanduser(), create=create)
        self._progress = progress
        plugins.finish_upgrade(self._store)
        log.info("gleanery %s opened %s", __version__, self.path)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"Workspace({str(self.path)!r})"

    @property
    def path(self) -> Path:
        """The workspace's folder."""
        return self._store.origin

    def close(self) -> None:
        """Close the database and the indexes. `with` does so by itself."""
        self.__dict__.pop("_indexes", None)  # Windows cannot delete an index that is open.
        self._store.close()

    def collections(self) -> list[catalog.Collection]:
        """Return every collection, with its name and kind."""
        return catalog.collections(self._store)

    def size(self) -> int:
        """Return at once about how many records the workspace has held."""
        return records.last_id(self._store)

    def records(self, name: str) -> Iterator[Record]:
        """Yield every record of a collection in the order first seen, duplicates and gone too."""
        return iter(Reader(self._store, self._with_facts(self._collection(name)).id))

    def record(self, record_id: int) -> Record:
        """Return one record by its id, as searches and exports show it."""
        self._with_facts(self.collection_of(record_id))
        return self._reader_of(record_id).by_id([record_id])[0]

    def history(self, record_id: int) -> list[Event]:
        """Return a record's changes, with old and new values, and when it went or came back."""
        return self._reader_of(record_id).history(record_id)

    def child_rows(self, record_id: int) -> dict[str, list[dict[str, str]]]:
        """Return the rows of each table in a record's own page, by the table's name."""
        self.collection_of(record_id)
        return children.rows_of(self._store, [record_id]).get(record_id, {})

    def attachments(self, record_id: int) -> list[dict[str, str]]:
        """Return each file's `name`, `url`, any `problem`, and its `path` in the workspace."""
        self.collection_of(record_id)
        return attachments.rows(self._store, record_id)

    def drop(self, name: str) -> None:
        """Delete a collection with its records, rules and history."""
        collection = self._collection(name)
        catalog.drop(self._store, collection)
        self._indexes.forget(collection)

    def collection_of(self, record_id: int) -> catalog.Collection:
        """Return the collection that holds a record."""
        owner = records.collection_of(self._store, record_id)
        return next(collection for collection in self.collections() if collection.id == owner)

    def _collection(self, name: str) -> catalog.Collection:
        return catalog.get(self._store, name)

    def _with_facts(self, collection: catalog.Collection) -> catalog.Collection:
        from gleanery.columns.facts import StandardFacts

        StandardFacts(self._store, collection).catch_up_for_reader(self._progress)
        return collection

    def _column_names(self, collection: catalog.Collection) -> list[str]:
        return [one.name for one in columns.columns(self._store, collection.id, hidden=True)]

    @cached_property
    def _indexes(self) -> IndexSet:
        from gleanery.search.indexes import IndexSet

        return IndexSet(self._store, self._progress, partial(plugins.aliases, self._store))

    def _reader_of(self, record_id: int) -> Reader:
        return Reader(self._store, records.collection_of(self._store, record_id))

    def _dispatcher(self, placement: Placement) -> Dispatcher:
        if placement.is_local:
            from gleanery.crawl.agents import Agents

            return Agents()
        from gleanery.cluster import dispatcher_for

        return dispatcher_for(self._store, placement)
