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
    problem: str = ""
    """Why its last pass fell short, whatever runs of other sources have come since."""


class Status(Struct):
    name: str
    kind: catalog.Kind
    records: int
    columns: list[str]
    sources: list[SourceStatus]
    is_running: bool
    last_run: runs.Report | None


def status(store: Store, collection: catalog.Collection) -> Status:
    troubles = problems(store, collection)
    sources = [
        SourceStatus(
            source.address,
            records.count_of_source(store, source.id),
            bool(source.options),
            tasks.count_waiting(store, source.id),
            tasks.failed_pages(store, source.id, _LISTED_FAILURES),
            collapses.is_collapsed(store, source.id),
            troubles.get(source.address, ""),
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


def problems(store: Store, collection: catalog.Collection) -> dict[str, str]:
    """Return why each watched source's last pass fell short, where it did, by its address."""
    watched = [source for source in catalog.sources(store, collection.id) if source.options]
    verdicts, found = runs.verdicts(store, collection.id, (one.address for one in watched)), {}
    for source in watched:
        said = verdicts.get(source.address)
        if failed := tasks.failed_pages(store, source.id, 1):
            found[source.address] = failed[0].message
        elif said and said.verdict == "incomplete":
            was_collapse = getattr(said.why, "code", "") == "repair.collapsed"
            if not was_collapse or collapses.is_collapsed(store, source.id):
                found[source.address] = said.why
    return found


def reports(store: Store, collection: catalog.Collection, limit: int) -> list[runs.Report]:
    """Return the latest runs, newest first. A killed run could not say that it had ended."""
    is_live = catalog.is_being_filled(store, collection)
    found = runs.latest(store, collection.id, limit)
    for report in found[1 if is_live else 0 :]:
        if report.status == "running":
            report.status = "interrupted"
    return found
