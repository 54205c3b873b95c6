"""The coordinator's side of one source's work. Each kind of crawl subclasses it."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from math import inf

from msgspec import Struct

from gleanery.crawl.frontier import Frontier
from gleanery.crawl.options import CrawlOptions
from gleanery.crawl.orders import FetchResult, Work
from gleanery.fetch.access import Access
from gleanery.fetch.browser.chromium import why_no_browser
from gleanery.fetch.failures import Failure
from gleanery.fetch.guard import Permit
from gleanery.messages import Message
from gleanery.pages.urls import strip_tracking
from gleanery.store import catalog, records, tasks
from gleanery.store.catalog import Collection, Source
from gleanery.store.database import Store
from gleanery.store.runs import Report, SourceReport
from gleanery.store.tasks import FailedPage, Task, Validators
from gleanery.store.writer import Tally

_LISTED_FAILURES = 100
# The harvest-rate curve gets a point every so many pages. When full, it drops every other point.
_CURVE_STEP, _CURVE_POINTS = 10, 100


class TaskReport(Struct):
    """What a job made of one task. The coordinator adds it to the run's report."""

    records: Tally | None = None
    failure: Failure | None = None
    """The task is retried or failed."""
    skip_reason: str = ""
    """A failed task is counted as left out for this reason, and is no failure."""
    is_page: bool = True
    """False for a sitemap, say, which is not counted among the pages read."""
    is_relevant: bool | None = None
    """In a topic crawl, whether the page is on topic."""
    is_set_up: bool = False
    """The task only prepared the way, so it counts as no page, request or failure."""
    stop: bool = False
    """The job wants no more requests in this run."""


class Run:
    """What the jobs that fill one collection share."""

    def __init__(self, store: Store, collection: Collection, report: Report) -> None:
        self.store = store
        self.collection = collection
        self.report = report
        self.max_requests: float = inf
        self.refreshing = False
        """Read each source from its start, even if an earlier pass is unfinished."""
        self.quick = False
        self.rule_changes = 0
        """Raised when a rule changes, so that the sources that share it load it again."""
        self.gathered: dict[str, Tally] = {}
        """What a site or topic crawl stored in other collections, by their names."""
        self._curve_step = _CURVE_STEP

    def count(self, done: TaskReport) -> None:
        report = self.report
        report.pages += done.is_page and not (done.failure or done.is_set_up)
        if done.records:
            self.add(done.records)
        if done.is_relevant is not None:
            report.relevant = (report.relevant or 0) + done.is_relevant
            if report.pages % self._curve_step == 0:
                report.curve.append((report.pages, report.relevant))
            if len(report.curve) >= _CURVE_POINTS:
                report.curve, self._curve_step = report.curve[1::2], 2 * self._curve_step

    def add(self, tally: Tally) -> None:
        self.report.add(tally)
        # A detail page can change a record whose list page an earlier run counted.
        self.report.unchanged = max(0, self.report.unchanged)

    @contextmanager
    def atomic(self) -> Iterator[None]:
        """If the block raises, undo its writes and what it told the run."""
        report = self.report
        told = len(report.notes), dict(report.skipped), report.was_repaired
        gathered = {name: copy(tally) for name, tally in self.gathered.items()}
        try:
            with self.store.savepoint():
                yield
        except Exception:
            notes, report.skipped, report.was_repaired = told
            del report.notes[notes:]
            self.gathered = gathered
            self.rule_changes += 1
            raise

    def skip(self, reason: str, count: int = 1) -> None:
        self.report.skipped[reason] = self.report.skipped.get(reason, 0) + count

    def fail(self, url: str, failure: Failure) -> None:
        report = self.report
        report.failures[failure.reason] = report.failures.get(failure.reason, 0) + 1
        if len(report.failed_pages) < _LISTED_FAILURES:
            page = FailedPage(strip_tracking(url), failure.reason, failure.message)
            report.failed_pages.append(page)

    def note(self, message: str) -> None:
        if message not in self.report.notes:
            self.report.notes.append(message)


class Job(ABC):
    """Every method is called inside the coordinator's transaction."""

    obeys_robots = True
    max_in_flight: float = inf

    def __init__(self, run: Run, source: Source, options: CrawlOptions, access: Access) -> None:
        self.run = run
        self.store = run.store
        self.source = source
        self.options = options
        self.access = access
        urls = [
            source.address,
            *options.seeds,
            options.search.secrets_url if options.search else "",
        ]
        self.permit = Permit(options.private, access.secrets_for(urls))
        self.frontier = Frontier(run.store, source.id)
        self.max_requests: float = options.max_pages or inf
        self._rendered: set[bytes] = set()

    @abstractmethod
    def start(self) -> None:
        """Clear the frontier and add the first tasks, or reopen it to resume."""

    @abstractmethod
    def work_for(self, task: Task) -> Work:
        """Return what agents are to do for a task."""

    @abstractmethod
    def on_result(self, task: Task, result: FetchResult) -> TaskReport:
        """Store what was read, add the tasks that follow, and call `frontier.finish(task)`.

        After redirects, `task.request` is the last request and `task.key` is still the first's.
        Raising undoes the call's writes, calls `reload`, and has the task retried or failed.
        """

    def on_failure(self, task: Task, failure: Failure) -> TaskReport:
        """Called for each task that has failed for good. Only `skip_reason` and `stop` count."""
        return TaskReport()

    def on_idle(self) -> None:
        """Called when no job has a request out or waiting. It may add tasks."""
        return

    def reload(self) -> None:
        """Rebuild from the database whatever mirrors it in memory, after a rollback."""
        stored = catalog.sources(self.store, self.source.collection)
        self.source = next(source for source in stored if source.id == self.source.id)

    def finish(self) -> Tally:
        """Called once when the run ends, for whatever reason. Tasks may be left."""
        return Tally()

    def source_report(self) -> SourceReport:
        """Called after `finish`. Jobs add their own evidence, or overrule "complete"."""
        store, source = self.store, self.source
        report = SourceReport(source.address, records.count_in_pass(store, source))
        if failed := tasks.failed_pages(store, source.id, 1):
            report.verdict = "incomplete"
            report.why = Message("verdict.pages_failed", url=failed[0].url)
        elif waiting := tasks.count_waiting(store, source.id):
            report.verdict, report.why = "stopped", Message("verdict.stopped", count=waiting)
        else:
            is_topic = self.options.has_topic
            report.verdict = "complete"
            report.why = Message("verdict.topic_ended" if is_topic else "verdict.links_followed")
        return report

    def priority_tolerance(self) -> float:
        """How far below the top priority a task may be and still go first, as its host is free."""
        return inf

    def redirect_refusal(self, task: Task, url: str) -> Failure | None:
        """Return why a redirect to `url` is not to be followed, if it is not."""
        return None

    def renders(self, task: Task) -> bool:
        """Whether the task's work is to be done on its page as a browser draws it."""
        return bool(self.options.render) or task.key in self._rendered

    def may_render(self, task: Task) -> bool:
        """Whether a page that came as a script shell can be asked for again, in a browser."""
        return not self.renders(task) and not why_no_browser(self.options.render)

    def render(self, task: Task) -> None:
        self._rendered.add(task.key)

    def headers_for(self, task: Task) -> dict[str, str]:
        """Return the headers to add to a task's request, in a new dict."""
        return self.access.headers_for(task.request.url)

    def validators(self, task: Task) -> Validators | None:
        """Return what makes this request conditional. `on_result` then also gets 304s."""
        if task.request.method != "GET" or self.renders(task):
            return None
        return tasks.validators(self.store, self.source.id, task.key)

    def save_validators(self, task: Task, result: FetchResult, memo: bytes = b"") -> None:
        """Keep a page's validators, with what the job will need when it has not changed."""
        etag, modified = result.headers.get("etag", ""), result.headers.get("last-modified", "")
        # A page read in the second that it was written may change again within that second,
        # and many servers make the ETag from the same clock (RFC 9110, 8.8.2.2).
        usable = (etag or modified) and (not modified or modified != result.headers.get("date"))
        found = Validators(etag, modified, memo) if usable else None
        tasks.save_validators(self.store, self.source.id, task.key, found)
