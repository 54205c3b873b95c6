"""Fetching one page with a crawl's politeness and guards, and storing nothing."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

from gleanery.crawl.agents import Agents
from gleanery.crawl.job import Job, Run, TaskReport
from gleanery.crawl.options import CrawlOptions
from gleanery.crawl.orders import FetchResult, Work
from gleanery.crawl.responses import list_page_of
from gleanery.crawl.run import run_jobs
from gleanery.crawl.start_urls import checked_url
from gleanery.fetch.access import Access, public_url
from gleanery.fetch.failures import Failure, FetchError
from gleanery.fetch.guard import Permit
from gleanery.fetch.response import Response
from gleanery.messages import Message
from gleanery.pages.page import Page
from gleanery.pages.request import Request
from gleanery.progress import silent
from gleanery.store import catalog
from gleanery.store.database import Store
from gleanery.store.runs import Report
from gleanery.store.tasks import Task


class _KeepResponse(Work, frozen=True):
    def read(self, response: Response) -> Response:
        return response


class _OnePage(Job):
    response: Response

    def start(self) -> None:
        self.frontier.add([Task(Request(self.source.address), "page")])

    def work_for(self, task: Task) -> Work:
        return _KeepResponse()

    def on_result(self, task: Task, result: FetchResult) -> TaskReport:
        self.response = result.data
        self.frontier.finish(task)
        return TaskReport()


def fetch_page(
    url: str,
    *,
    headers: Mapping[str, str] | Iterable[str] = (),
    cookies: str | Path | None = None,
    render: bool = False,
    permit: Permit | None = None,
) -> Page:
    """Return the page at a URL that the user named, or raise FetchError."""
    url = checked_url(url)
    options = CrawlOptions(
        render=render, delay=0, private=(permit or Permit.for_named([url])).private
    )
    access = Access([url], headers, cookies)
    with TemporaryDirectory() as folder:
        store = Store(Path(folder))
        try:
            collection = catalog.ensure(store, "page")
            run = Run(store, collection, Report(collection=collection.name))
            job = _OnePage(
                run, catalog.ensure_source(store, collection, public_url(url)), options, access
            )
            run_jobs([job], Agents(), silent)
        finally:
            store.close()
    for failed in run.report.failed_pages:
        raise FetchError(
            Failure(failed.reason, Message("crawl.at_url", url=failed.url, cause=failed.message))
        )
    return list_page_of(job.response)
