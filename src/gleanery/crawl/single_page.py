"""Fetching one page with a crawl's politeness and guards, and storing nothing."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple, TypeVar

from gleanery.crawl.agents import Agents
from gleanery.crawl.browser.work import Learned, Watch
from gleanery.crawl.job import Job, Run, TaskReport
from gleanery.crawl.logins import use_logins
from gleanery.crawl.options import CrawlOptions, CrawlRequest
from gleanery.crawl.orders import FetchResult, Work
from gleanery.crawl.responses import list_page_of, page_of
from gleanery.crawl.run import run_jobs
from gleanery.crawl.searches import Start, headers_of, starts, submitted, template_of
from gleanery.errors import UsageError
from gleanery.fetch.access import Access
from gleanery.fetch.failures import Failure, FetchError
from gleanery.fetch.guard import Permit
from gleanery.fetch.response import Response
from gleanery.messages import Message
from gleanery.pages.page import Page
from gleanery.pages.request import Request
from gleanery.progress import silent
from gleanery.rules.rule import Rule
from gleanery.rules.watching.columns import finalized
from gleanery.store import catalog
from gleanery.store.database import Store
from gleanery.store.runs import Report
from gleanery.store.tasks import Task

_FORM = "form"
_Job = TypeVar("_Job", bound=Job)


class Fetching(NamedTuple):
    """How a URL is fetched."""

    headers: Mapping[str, str] | Iterable[str] = ()
    cookies: str | Path | None = None
    render: bool | None = None
    permit: Permit | None = None
    workspace: Path | None = None
    """The folder whose kept logins are used."""
    search: Mapping[str, Any] = {}
    """The options `curl`, `data` and `form` of a crawl."""

    def start(self, url: str) -> Start:
        """`url` may be empty with a cURL command."""
        asked = CrawlRequest.of({**self.search, "headers": self.headers})
        return starts([url] * bool(url), asked)[0]


class _KeepResponse(Work, frozen=True):
    def read(self, response: Response) -> Response:
        return response


class OnePage(Job):
    work: Work = _KeepResponse()
    data: Any

    def start(self) -> None:
        search = self.options.search
        first = template_of(self.source.address, search).for_page(0) or Request(self.source.address)
        # A browser fills in the form by itself.
        is_form = search and search.form and not self.work.in_browser
        self.frontier.add([Task(first, _FORM if is_form else "page", key=b"first")])

    def headers_for(self, task: Task) -> dict[str, str]:
        own = headers_of(self.source.address, self.options.search, task.request.url)
        return own | super().headers_for(task)

    def work_for(self, task: Task) -> Work:
        return self.work

    def renders(self, task: Task) -> bool:
        return False

    def may_render(self, task: Task) -> bool:
        return False

    def on_result(self, task: Task, result: FetchResult) -> TaskReport:
        self.data = result.data
        if task.kind == _FORM and self.options.search:
            try:
                request = submitted(page_of(result.data), self.options.search)
            except UsageError as error:
                return TaskReport(failure=Failure("search form", error.message))
            self.frontier.add([Task(request, "page")])
        self.frontier.finish(task)
        return TaskReport()


def fetch_page(url: str, fetching: Fetching) -> Page:
    """Return the page at a URL that the user named, as it is sent, or raise FetchError."""
    search = fetching.start(url).search
    response = _fetch(url, fetching, lambda job: _KeepResponse())
    return list_page_of(response, base=search.page if search else "")


def watch_page(url: str, fetching: Fetching, known: Rule | None) -> Learned | None:
    """Return what a crawl would learn of a page in a browser; None if it is no HTML page."""
    learned: Learned | None = _fetch(
        url, fetching, lambda job: Watch(job.options, job.access.storage, known)
    )
    if learned and learned.rule:
        learned.rule = finalized(learned.rule, known, fetching.start(url).address)
    return learned


def _fetch(url: str, fetching: Fetching, work_for: Callable[[Job], Work]) -> Any:
    start = fetching.start(url)
    url = start.typed[0]
    private = (fetching.permit or Permit.for_named([url])).private
    options = CrawlOptions(render=fetching.render, delay=0, private=private, search=start.search)
    access = Access(start.typed, start.headers, fetching.cookies)
    if fetching.workspace:
        use_logins(fetching.workspace, access, [url])

    def job_for(run: Run, source: catalog.Source) -> OnePage:
        job = OnePage(run, source, options, access)
        job.work = work_for(job)
        return job

    return run_alone(start.address, job_for).data


def run_alone(
    address: str,
    job_for: Callable[[Run, catalog.Source], _Job],
    has_enough: Callable[[_Job], bool] = lambda _: False,
) -> _Job:
    """Run a job in a workspace that is thrown away. Raise its failure, unless it has enough."""
    with TemporaryDirectory() as folder, closing(Store(Path(folder))) as store:
        collection = catalog.ensure(store, "page")
        run = Run(store, collection, Report(collection=collection.name))
        job = job_for(run, catalog.ensure_source(store, collection, address))
        run_jobs([job], Agents(), silent)
    for failed in () if has_enough(job) else run.report.failed_pages:
        raise FetchError(
            Failure(failed.reason, Message("crawl.at_url", url=failed.url, cause=failed.message))
        )
    return job
