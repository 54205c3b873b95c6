"""The coordinator's side of one source's work. Lists, sites, topics and patents subclass it."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Mapping
from math import inf

from gleanery.crawl.frontier import Frontier
from gleanery.crawl.options import CrawlOptions
from gleanery.crawl.orders import FetchResult, Work
from gleanery.crawl.politeness import Host
from gleanery.fetch.access import Access
from gleanery.fetch.failures import Failure
from gleanery.fetch.guard import Permit
from gleanery.pages.urls import without_noise
from gleanery.store import tasks
from gleanery.store.catalog import Collection, Source
from gleanery.store.database import Store
from gleanery.store.rules import StoredRule
from gleanery.store.runs import Report
from gleanery.store.tasks import FailedPage, Task, Validators

_LISTED_FAILURES = 100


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
        self.templates: dict[tuple[int, frozenset[str]], list[tuple[StoredRule, set[str]]]] = {}
        """The rules met so far, by their pages' classes, so that each is learned once."""
        self.uses: Counter[int] = Counter()
        self.successors: dict[int, StoredRule] = {}
        """By a rule's id, the pages it was used for, and the wider rule that took its place."""

    def skip(self, reason: str, count: int = 1) -> None:
        self.report.skipped[reason] = self.report.skipped.get(reason, 0) + count

    def fail(self, url: str, failure: Failure) -> None:
        report = self.report
        report.failures[failure.reason] = report.failures.get(failure.reason, 0) + 1
        if len(report.failed_pages) < _LISTED_FAILURES:
            page = FailedPage(without_noise(url), failure.reason, failure.message)
            report.failed_pages.append(page)

    def note(self, message: str) -> None:
        if message not in self.report.notes:
            self.report.notes.append(message)


class Job(ABC):
    """Every method is called inside the coordinator's transaction."""

    obeys_robots = True
    max_in_flight: float = inf
    hosts: Mapping[str, Host]
    """The coordinator's, by origin. It sets this before any task is settled."""

    def __init__(self, run: Run, source: Source, options: CrawlOptions, access: Access) -> None:
        self.run = run
        self.store = run.store
        self.source = source
        self.options = options
        self.access = access
        self.permit = Permit(options.private)
        self.frontier = Frontier(run.store, source.id)
        self.requests = 0
        self.max_requests: float = options.max_pages or inf
        """Lower it to `requests` to stop early."""
        self.in_flight = 0

    @abstractmethod
    def start(self) -> None:
        """Clear the frontier and add the first tasks, or reopen it to resume."""

    @abstractmethod
    def work_for(self, task: Task) -> Work:
        """Return what agents are to do for a task."""

    @abstractmethod
    def settle(self, task: Task, outcome: FetchResult) -> Failure | None:
        """Store what was read, add the tasks that follow, and call `frontier.finish(task)`.

        After redirects, `task.request` is the last request and `task.key` is still the first's.
        Returning a failure, or raising, has the task retried or failed.
        """

    def finish(self) -> None:  # noqa: B027 (not every job has something to close)
        """Called once when the run ends, for whatever reason. Tasks may be left."""

    def tolerance(self) -> float:
        """How far below the best priority a task may be, and go first as its host is free."""
        return inf

    def follows(self, task: Task, url: str) -> Failure | None:
        """Return why a redirect to `url` is not to be followed, if it is not."""
        return None

    def excuse(self, task: Task, failure: Failure) -> str | None:
        """Told of each task that ends badly. Return a reason to count it as skipped instead."""
        return None

    def validators(self, task: Task) -> Validators | None:
        """Return what makes this request conditional. `settle` then also gets 304s."""
        if task.request.method != "GET" or self.options.render:
            return None
        return tasks.validators(self.store, self.source.id, task.key)

    def remember(self, task: Task, outcome: FetchResult, memo: bytes = b"") -> None:
        """Keep a page's validators, with what the job will need when it has not changed."""
        etag, modified = outcome.headers.get("etag", ""), outcome.headers.get("last-modified", "")
        # A page read in the second that it was written may change again within that second,
        # and many servers make the ETag from the same clock (RFC 9110, 8.8.2.2).
        usable = (etag or modified) and (not modified or modified != outcome.headers.get("date"))
        found = Validators(etag, modified, memo) if usable else None
        tasks.save_validators(self.store, self.source.id, task.key, found)

    @property
    def may_request(self) -> bool:
        return (
            self.requests < self.max_requests and self.run.report.requests < self.run.max_requests
        )
