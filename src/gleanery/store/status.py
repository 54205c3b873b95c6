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
    held = catalog.sources(store, collection.id)
    verdicts = runs.verdicts(store, collection.id, (one.address for one in held if one.options))
    sources = [_source_status(store, one, verdicts.get(one.address)) for one in held]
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


def _source_status(
    store: Store, source: catalog.Source, said: runs.SourceReport | None
) -> SourceStatus:
    failed = tasks.failed_pages(store, source.id, _LISTED_FAILURES)
    is_collapsed = collapses.is_collapsed(store, source.id)
    problem = failed[0].message if failed else ""
    if not problem and source.options and said and said.verdict == "incomplete":
        is_accepted = getattr(said.why, "code", "") == "repair.collapsed" and not is_collapsed
        problem = "" if is_accepted else said.why
    return SourceStatus(
        source.address,
        records.count_of_source(store, source.id),
        bool(source.options),
        tasks.count_waiting(store, source.id),
        failed,
        is_collapsed,
        problem,
    )


def reports(store: Store, collection: catalog.Collection, limit: int) -> list[runs.Report]:
    """Return the latest runs, newest first. A killed run could not say that it had ended."""
    is_live = catalog.is_being_filled(store, collection)
    found = runs.latest(store, collection.id, limit)
    for report in found[1 if is_live else 0 :]:
        if report.status == "running":
            report.status = "interrupted"
    return found
