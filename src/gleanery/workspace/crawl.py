"""Crawling, refreshing, and the state of collections and runs."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from functools import partial
from inspect import Parameter
from typing import TYPE_CHECKING, Any

from gleanery.crawl.options import CrawlRequest, Placement, takes_options
from gleanery.messages import TERMINAL, Wording
from gleanery.store import catalog
from gleanery.workspace.base import WorkspaceBase, listed

if TYPE_CHECKING:
    from threading import Event

    from gleanery.crawl.launch import Launcher
    from gleanery.crawl.source_settings import SourceSettings
    from gleanery.store.runs import Report
    from gleanery.store.status import Status


class Crawling(WorkspaceBase):
    @takes_options(lambda name, option: Parameter.empty)
    def crawl(
        self,
        urls: str | Iterable[str] = (),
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
        return self._launcher(placement, stop).crawl(crawl, name)

    def mark_pages(self, record_ids: Iterable[int], relevant: bool | None = True) -> None:
        """Mark a topic crawl's pages as relevant or not; None takes the marks away.

        Tables and exports follow at once. The next crawl learns from the marks, and goes on.
        """
        from gleanery.crawl.topic.marking import mark

        mark(self._store, record_ids, relevant)

    def page_marks(self, name: str) -> dict[int, bool]:
        """Return, by record id, whether each marked page of a collection is marked as relevant."""
        from gleanery.store.pages import marks

        return marks(self._store, catalog.get(self._store, name).id)

    def login(self, url: str, *, done: Event | None = None) -> str:
        """Open a browser window to log in to a site, and keep the session for its crawls.

        It returns the site's name when the window is closed, or `done` is set.
        """
        from gleanery.crawl.logins import log_in

        return log_in(self.path, url, done)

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
        launcher = self._launcher(placement, stop)
        return launcher.refresh(listed(names), max_pages, quick=quick, resume=resume)

    def digest(self, report: Report, *, say: Wording = TERMINAL) -> str:
        """List what the latest run found new, changed or gone; "" if there is nothing.

        It takes in the news of earlier runs that were killed, or passed to `keep_news`.
        """
        from gleanery.crawl.digest import digest

        return digest(self._store, report, say)

    def keep_news(self, report: Report) -> None:
        """Have the next run's digest repeat this one's, as when it could not be sent."""
        from gleanery.store import runs

        report.is_told = False
        with self._store.transaction():
            runs.save(self._store, report)

    def name_for(self, url: str = "", **options: Any) -> str:
        """Return the collection that `crawl` fills when it is given these options and no name."""
        from gleanery.crawl.searches import starts
        from gleanery.crawl.sources import default_name, given_rule

        asked = CrawlRequest.of(options)
        address = starts([url] * bool(url), asked)[0].address
        return default_name(self._store, address, asked, given_rule(asked.rule))

    def status(self, name: str | None = None) -> list[Status]:
        """Describe one collection or all: records, sources, failed pages and the last run."""
        from gleanery.store.status import status

        chosen = [self._collection(name)] if name else self.collections()
        return [status(self._store, collection) for collection in chosen]

    def problems(self, name: str) -> dict[str, str]:
        """Return what is wrong with each source that needs attention, by its URL."""
        from gleanery.store.status import problems

        return problems(self._store, self._collection(name))

    def runs(self, name: str, limit: int = 20) -> list[Report]:
        """Return the reports of a collection's runs, newest first. A live one is among them."""
        from gleanery.store.status import reports

        return reports(self._store, self._collection(name), limit)

    def source(self, name: str, url: str) -> SourceSettings:
        """Return a source's options, and whether it has a login."""
        from gleanery.crawl import source_settings

        return source_settings.settings(self._store, self._collection(name), url)

    def edit_source(self, name: str, url: str, **options: Any) -> None:
        """Change a source's options, from its next run on. None restores an option's default.

        `headers`, `cookies` or `curl` replace its login, which `headers=[]` removes.
        """
        from gleanery.crawl import source_settings

        source_settings.edit(self._store, self._collection(name), url, options)

    def stop_watching(self, name: str, url: str) -> None:
        """Leave a source out of later refreshes. Its records stay."""
        from gleanery.crawl import sources

        collection = self._collection(name)
        with catalog.filling(self._store, collection):
            sources.stop_watching(self._store, collection, url)

    def remove_source(self, name: str, address: str) -> int:
        """Delete a source, a URL or a file, with its records. Return how many there were.

        The collection goes with its last source.
        """
        from gleanery.groups.removal import remove_source

        collection = self._collection(name)
        count = remove_source(self._store, collection, address)
        if not catalog.sources(self._store, collection.id):
            self.drop(name)
        return count

    def accept_collapse(self, name: str, *, source: str = "") -> list[str]:
        """Confirm that a list really has lost most of its records. Return the sources' URLs."""
        from gleanery.store import collapses

        return collapses.accept(self._store, self._collection(name), source)

    def _launcher(self, placement: Placement | None, stop: Event | None) -> Launcher:
        from gleanery.crawl.launch import Launcher

        dispatcher = partial(self._dispatcher, placement or Placement())
        return Launcher(self._store, dispatcher, self._progress, stop)
