"""Crawling, refreshing, and the state of collections and runs."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from contextlib import ExitStack
from inspect import Parameter
from typing import TYPE_CHECKING, Any

from gleanery.crawl.options import CrawlRequest, Placement, takes_options
from gleanery.errors import BusyError, NotFoundError
from gleanery.store import catalog
from gleanery.workspace.base import WorkspaceBase, listed

if TYPE_CHECKING:
    from threading import Event

    from gleanery.crawl.job import Job, Run
    from gleanery.store.runs import Report
    from gleanery.store.status import Status


class Crawling(WorkspaceBase):
    @takes_options(lambda name, option: Parameter.empty)
    def crawl(
        self,
        urls: str | Iterable[str],
        name: str | None = None,
        *,
        private_hosts: Collection[str] | None = None,
        placement: Placement | None = None,
        stop: Event | None = None,
        **options: Any,
    ) -> Report:
        """Follow each list to its end, or crawl a site or a topic; resume or update.

        The options are those of `gleanery crawl`. Pages that fail raise nothing: see `report.ok`
        and `report.failed_pages`. `private_hosts`, if given, are the only private hosts that
        `urls` may name. Setting `stop` from another thread ends the run early.
        """
        from gleanery.crawl import sources

        crawl = sources.Crawl(listed(urls), CrawlRequest.of(options), private_hosts)
        collection = crawl.collection(self._store, name)
        with catalog.filling(self._store, collection):
            run = self._new_run(collection)
            jobs = crawl.jobs(run)
            self._run_jobs([run], jobs, placement, stop)
            sources.drop_listless(jobs)
        return run.report

    def refresh(
        self,
        names: str | Iterable[str] = (),
        *,
        quick: bool = False,
        resume: bool = False,
        max_pages: int | None = None,
        placement: Placement | None = None,
        stop: Event | None = None,
    ) -> list[Report]:
        """Crawl collections again as they were set up, side by side; by default, all of them.

        With `resume`, only finish what earlier runs left, and try their failed pages again.
        `max_pages` is for each source. Without it, a list is read to its end.
        """
        from gleanery.crawl import sources
        from gleanery.fetch.failures import Failure

        runs, jobs, reports = [], [], []
        with ExitStack() as locks:
            for collection in self._crawled(listed(names)):
                run = self._new_run(collection)
                run.refreshing, run.quick = not resume, quick
                reports.append(run.report)
                try:
                    locks.enter_context(catalog.filling(self._store, collection))
                except BusyError as error:
                    run.fail(collection.name, Failure("busy", error.message))
                    run.report.status = "failed"
                else:
                    runs.append(run)
                    jobs += sources.refresh_jobs(run, max_pages)
            if runs:
                self._run_jobs(runs, jobs, placement, stop)
        return reports

    def digest(self, report: Report) -> str:
        """List what the latest run found new, changed or gone; "" if there is nothing.

        It takes in the news of earlier runs that were killed, or passed to `keep_news`.
        """
        from gleanery.crawl.digest import digest

        return digest(self._store, report)

    def keep_news(self, report: Report) -> None:
        """Have the next run's digest repeat this one's, as when it could not be sent."""
        from gleanery.store import runs

        report.is_told = False
        with self._store.transaction():
            runs.save(self._store, report)

    def name_for(self, url: str, **options: Any) -> str:
        """Return the collection that `crawl` fills when it is given these options and no name."""
        from gleanery.crawl.sources import default_name

        return default_name(self._store, url, CrawlRequest.of(options))

    def status(self, name: str | None = None) -> list[Status]:
        """Describe one collection or all: records, sources, failed pages and the last run."""
        from gleanery.store.status import status

        chosen = [catalog.get(self._store, name)] if name else self.collections()
        return [status(self._store, collection) for collection in chosen]

    def runs(self, name: str, limit: int = 20) -> list[Report]:
        """Return the reports of a collection's runs, newest first. A live one is among them."""
        from gleanery.store.status import reports

        return reports(self._store, catalog.get(self._store, name), limit)

    def stop_watching(self, name: str, url: str) -> None:
        """Leave a source out of later refreshes. Its records stay."""
        from gleanery.crawl import sources

        collection = catalog.get(self._store, name)
        with catalog.filling(self._store, collection):
            sources.stop_watching(self._store, collection, url)

    def _crawled(self, names: list[str]) -> list[catalog.Collection]:
        from gleanery.crawl.sources import crawled_sources

        asked = dict.fromkeys(catalog.get(self._store, name) for name in names)
        chosen = [c for c in asked or self.collections() if crawled_sources(self._store, c)]
        if not chosen or len(chosen) < len(asked):
            if lacking := [c.name for c in asked if c not in chosen]:
                raise NotFoundError("crawl.not_crawled", names=lacking)
            raise NotFoundError("crawl.nothing_crawled")
        return chosen

    def _new_run(self, collection: catalog.Collection) -> Run:
        from gleanery.crawl.job import Run
        from gleanery.store.runs import Report

        return Run(self._store, collection, Report(collection=collection.name))

    def _run_jobs(
        self, runs: list[Run], jobs: list[Job], placement: Placement | None, stop: Event | None
    ) -> None:
        from gleanery.columns.align import line_up
        from gleanery.crawl.run import run_jobs

        run_jobs(jobs, self._dispatcher(placement or Placement()), self._progress, stop, runs)
        for run in runs:
            line_up(self._store, run.collection)
