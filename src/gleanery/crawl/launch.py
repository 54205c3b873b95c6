"""A whole crawl or refresh: locking its collections, running their jobs, and aligning columns."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from threading import Event

from gleanery.columns.align import line_up
from gleanery.crawl import sources
from gleanery.crawl.job import Job, Run
from gleanery.crawl.orders import Dispatcher
from gleanery.crawl.rereading import edited_sources
from gleanery.crawl.run import run_jobs
from gleanery.errors import BusyError, NotFoundError
from gleanery.fetch.failures import Failure
from gleanery.progress import Progress
from gleanery.store import catalog
from gleanery.store.database import Store
from gleanery.store.runs import Report, save


@dataclass(frozen=True)
class Launcher:
    store: Store
    dispatcher: Callable[[], Dispatcher]
    progress: Progress
    stop: Event | None

    def crawl(self, crawl: sources.Crawl, name: str | None) -> Report:
        collection = crawl.collection(self.store, name)
        with catalog.filling(self.store, collection):
            run = self._new_run(collection)
            jobs = crawl.jobs(run)
            self._run([run], jobs)
            sources.drop_listless(jobs)
        return run.report

    def refresh(
        self, names: list[str], max_pages: int | None, *, quick: bool, resume: bool
    ) -> list[Report]:
        runs, jobs, reports = [], [], []
        with ExitStack() as locks:
            for collection in self._crawled(names):
                run = self._new_run(collection)
                run.refreshing, run.quick = not resume, quick
                reports.append(run.report)
                try:
                    locks.enter_context(catalog.filling(self.store, collection))
                except BusyError as error:
                    run.fail(collection.name, Failure("busy", error.message))
                    run.report.status = "failed"
                else:
                    runs.append(run)
                    jobs += sources.refresh_jobs(run, max_pages)
            if runs:
                self._run(runs, jobs)
        return reports

    def reread(self, name: str) -> Report | None:
        """Read again the crawled sources whose rule was edited, if there are any."""
        collection = catalog.get(self.store, name)
        with catalog.filling(self.store, collection):
            if not (edited := edited_sources(self.store, collection)):
                return None
            run = self._new_run(collection)
            run.refreshing = True
            self._run([run], sources.refresh_jobs(run, None, only=edited))
        return run.report

    def _crawled(self, names: list[str]) -> list[catalog.Collection]:
        asked = dict.fromkeys(catalog.get(self.store, name) for name in names)
        known = asked or catalog.collections(self.store)
        chosen = [one for one in known if sources.crawled_sources(self.store, one)]
        if lacking := [one.name for one in asked if one not in chosen]:
            raise NotFoundError("crawl.not_crawled", names=lacking)
        if not chosen:
            raise NotFoundError("crawl.nothing_crawled")
        return chosen

    def _new_run(self, collection: catalog.Collection) -> Run:
        return Run(self.store, collection, Report(collection=collection.name))

    def _run(self, runs: list[Run], jobs: list[Job]) -> None:
        run_jobs(jobs, self.dispatcher(), self.progress, self.stop, runs)
        for run in runs:
            if joins := line_up(self.store, run.collection):
                run.report.notes += joins
                with self.store.transaction():
                    save(self.store, run.report)
