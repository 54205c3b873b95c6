"""What a collection holds, and how its last run went."""

from __future__ import annotations

from msgspec import Struct

from gleanery.store import catalog, collapses, columns, records, runs, tasks
from gleanery.store.database import Store

_LISTED_FAILURES = 1000


class SourceStatus(Struct):
    address: str
    records: int
    is_crawled: bool
    waiting: int
    """Pages that an unfinished pass has yet to read."""
    failed_pages: list[tasks.FailedPage]
    is_collapsed: bool
    """It has suddenly shown far fewer records, which is not yet believed."""


class Status(Struct):
    name: str
    kind: catalog.Kind
    records: int
    columns: list[str]
    sources: list[SourceStatus]
    is_running: bool
    last_run: runs.Report | None


def status(store: Store, collection: catalog.Collection) -> Status:
    sources = [
        SourceStatus(
            source.address,
            records.count_of_source(store, source.id),
            bool(source.options),
            tasks.count_waiting(store, source.id),
            tasks.failed_pages(store, source.id, _LISTED_FAILURES),
            collapses.is_collapsed(store, source.id),
        )
        for source in catalog.sources(store, collection.id)
    ]
    last = next(iter(reports(store, collection, 1)), None)
    return Status(
        collection.name,
        collection.kind,
        sum(source.records for source in sources),
        [column.name for column in columns.columns(store, collection.id)],
        sources,
        last is not None and last.status == "running",
        last,
    )


def reports(store: Store, collection: catalog.Collection, limit: int) -> list[runs.Report]:
    """Return the latest runs, newest first. A killed run could not say that it had ended."""
    is_live = catalog.is_being_filled(store, collection)
    found = runs.latest(store, collection.id, limit)
    for report in found[1 if is_live else 0 :]:
        if report.status == "running":
            report.status = "interrupted"
    return found
