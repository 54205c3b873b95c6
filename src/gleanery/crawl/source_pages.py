"""Fetching a page of a stored source as its crawl would, with its login, and storing nothing."""

from __future__ import annotations

from msgspec import json
from msgspec.structs import replace

from gleanery.crawl.job import TaskReport
from gleanery.crawl.lists.read import ListPage
from gleanery.crawl.lists.scripted_job import ScriptedListJob
from gleanery.crawl.logins import use_logins
from gleanery.crawl.options import CrawlOptions
from gleanery.crawl.orders import FetchResult
from gleanery.crawl.responses import page_of
from gleanery.crawl.single_page import OnePage, run_alone
from gleanery.crawl.sources import access_of
from gleanery.crawl.start_urls import checked_url
from gleanery.errors import UsageError
from gleanery.pages.page import Page
from gleanery.pages.urls import site_of
from gleanery.rules.apply import apply
from gleanery.rules.rule import Rule
from gleanery.store import state
from gleanery.store.catalog import Source
from gleanery.store.database import Store
from gleanery.store.state import PagerState
from gleanery.store.tasks import Task


class _FirstPage(ScriptedListJob):
    """Goes as far as the page that has the list, through any form, frame or browser."""

    page: Page | None = None
    is_list = False

    def _look_into(self, task: Task, page: Page, listed: ListPage, paging: PagerState) -> bool:
        self.page, self.is_list = page, bool(self._rule and apply(self._rule, page))
        return not self.is_list and super()._look_into(task, page, listed, paging)

    def on_result(self, task: Task, result: FetchResult) -> TaskReport:
        done = super().on_result(task, result)
        done.stop = self.is_list or bool(done.records)
        return done


def first_page(store: Store, source: Source, rule: Rule) -> Page:
    """Return a source's first page as it is now, or raise FetchError."""
    options, access = _options(source), access_of(store, source)
    use_logins(store.folder, access, [source.address])
    # A page that the rule can no longer read is the very one that it is to be mended on.
    job = run_alone(
        source.address,
        lambda run, scratch: _FirstPage(run, scratch, options, access, rule),
        lambda job: job.page is not None,
    )
    if job.page is None:
        raise UsageError("edits.no_page", url=source.address)
    return job.page


def page_at(store: Store, source: Source, url: str) -> Page:
    """Return another page of a source's site, or raise FetchError."""
    url, own = checked_url(url), {site_of(source.address)}
    if source.options:
        own |= state.loads(source.state, state.ListState).sites
    if site_of(url) not in own:
        raise UsageError("edits.other_site", url=url, source=source.address)
    options, access = replace(_options(source), search=None), access_of(store, source)
    use_logins(store.folder, access, [url])
    return page_of(run_alone(url, lambda run, own: OnePage(run, own, options, access)).data)


def _options(source: Source) -> CrawlOptions:
    stored = json.decode(source.options or "{}", type=CrawlOptions)
    return CrawlOptions(render=stored.render, delay=0, private=stored.private, search=stored.search)
