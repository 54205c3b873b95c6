"""A patent fetch, as a job of the ordinary coordinator: a search and a download for each number."""

from __future__ import annotations

import os
from collections import Counter
from math import inf, isfinite
from threading import Event

from msgspec import Struct

from gleanery.crawl.job import Job, Run, TaskReport
from gleanery.crawl.options import CrawlOptions, Placement
from gleanery.crawl.orders import Dispatcher, FetchResult, Work
from gleanery.crawl.quotas import KEY_REFUSED
from gleanery.crawl.run import run_jobs
from gleanery.crawl.start_urls import checked_url
from gleanery.errors import GleaneryError, UsageError
from gleanery.fetch.access import Access
from gleanery.fetch.failures import Failure
from gleanery.fetch.guard import Permit, endpoint
from gleanery.messages import Message
from gleanery.pages.request import Request
from gleanery.patents import regrouping, storage
from gleanery.patents.fetch_plan import FetchQueue
from gleanery.patents.options import (
    DELAY,
    FAILED,
    FETCHED,
    NOT_FETCHED,
    NOT_FOUND,
    OUT_OF_COVERAGE,
    UNRESOLVED,
)
from gleanery.patents.queries import UsMember
from gleanery.patents.uspto import PORTAL, api
from gleanery.patents.uspto.document import Document
from gleanery.progress import Progress
from gleanery.store import catalog, patents
from gleanery.store.database import Store
from gleanery.store.runs import Report
from gleanery.store.tasks import Task
from gleanery.store.writer import Tally

_FINAL_STATUSES = (NOT_FOUND, OUT_OF_COVERAGE, UNRESOLVED)
_IN_FLIGHT = 64
_WORK: dict[tuple[str, bool], type[api.FindDocument | api.Download]] = {
    ("search", False): api.FindDocument,
    ("search", True): api.CitedSearch,
    ("download", False): api.Download,
    ("download", True): api.CitedDownload,
}


class FetchReport(Struct):
    """How a fetch ended, for each number that it reached."""

    run: Report
    counts: dict[str, int]
    numbers: list[UsMember]
    families_without_us_member: list[str]


class PatentJob(Job):
    obeys_robots = False  # the portal is an interface for programs, with limits of its own

    def __init__(self, run: Run, wanted: FetchQueue, base_url: str, delay: float) -> None:
        # Dispatchers keep the pace, as it is per key and not per host.
        options = CrawlOptions(delay=0, concurrency=_IN_FLIGHT, private=_permit(base_url).private)
        super().__init__(run, storage.source(run.store, run.collection), options, Access([]))
        self._wanted = wanted
        self._base_url = base_url
        self._delay = delay

    def start(self) -> None:
        # What is done is known from the documents and the statuses, so nothing else is resumed.
        self.frontier.clear()
        self._add(self._wanted.first)
        self._save_endings()

    def work_for(self, task: Task) -> Work:
        work = _WORK[task.kind, task.depth > 0]
        quota = api.quota(self._delay, downloads=task.kind == "download")
        return work(quota, task.note.decode())

    def on_result(self, task: Task, result: FetchResult) -> TaskReport:
        done = TaskReport()
        if task.kind == "search":
            # Downloads go first, so that documents arrive from the start.
            request = Request(self._base_url + result.data)
            key = b"download " + task.note
            self.frontier.add([Task(request, "download", task.depth, 1, task.note, key)])
        else:
            document: Document = result.data
            done.records = storage.store_documents(self.store, [document], self._base_url)
            self._end(document.number, FETCHED, self._date_warning(document))
            self._add(self._wanted.cited_by(document.number))
        self.frontier.finish(task)
        return done

    def redirect_refusal(self, task: Task, url: str) -> Failure:
        """Downloads follow their own redirects. Here the key would go along."""
        return Failure("moved", Message("patents.search_redirected"))

    def on_failure(self, task: Task, failure: Failure) -> TaskReport:
        if failure.status:  # the usual remedies are for web sites
            failure = Failure(
                failure.reason, Message("patents.portal_error", reason=failure.reason)
            )
        status = failure.reason if failure.reason in _FINAL_STATUSES else FAILED
        self._end(task.note.decode(), status, failure.message)
        skip_reason = "" if status == FAILED else status
        return TaskReport(
            skip_reason=skip_reason, stop=failure.reason in (KEY_REFUSED, api.WRONG_URL)
        )

    def finish(self) -> Tally:
        self._save_endings()
        return Tally()

    def _add(self, keys: list[str]) -> None:
        depths, base_url = self._wanted.depths, self._base_url
        self.frontier.add(
            Task(
                api.search_request(base_url, key, self._wanted.kind_of(key)),
                "search",
                depths[key],
                -depths[key],
                key.encode(),
            )
            for key in keys
        )

    def _end(self, key: str, status: str, note: str) -> None:
        self._wanted.ended[key] = status, note
        patents.note_fetch(self.store, key, status, note)

    def _save_endings(self) -> None:
        """Also keep the statuses that took no request, such as being too old for the portal."""
        for key, (status, note) in self._wanted.ended.items():
            patents.note_fetch(self.store, key, status, note)

    def _date_warning(self, document: Document) -> str:
        dates = patents.published_on(self.store, document.number)
        if not dates or document.date in dates:
            return ""
        return Message("patents.dates_differ", exported=dates[0], fetched=document.date)


def _permit(base_url: str) -> Permit:
    return Permit() if _is_uspto(base_url) else Permit.for_named([base_url])


def _is_uspto(base_url: str) -> bool:
    return f".{endpoint(base_url).host.rstrip('.')}".endswith(".uspto.gov")


def _portal_url(delay: float) -> str:
    base_url = checked_url(os.environ.get("USPTO_API_URL") or api.BASE_URL).rstrip("/")
    if not isfinite(delay) or delay < (DELAY if _is_uspto(base_url) else 0):
        raise UsageError("patents.short_delay", least=DELAY)
    if base_url.startswith("http:") and not _permit(base_url).private:
        raise UsageError("patents.plain_http")
    return base_url


def fetch(
    store: Store,
    wanted: FetchQueue,
    delay: float,
    placement: Placement,
    dispatcher: Dispatcher,
    progress: Progress,
    stop: Event | None,
) -> FetchReport:
    """Fetch what is wanted. On a cluster, each node uses its own key."""
    base_url = _portal_url(delay)
    uses_own_key = not (placement.cluster or placement.scheduler)
    if wanted.first and uses_own_key and not PORTAL.key():
        raise GleaneryError("patents.no_key")
    collection = storage.collection(store, patents.DOCUMENT_COLLECTION)
    report = Report(collection=collection.name, kind="patent fetch")

    def show(activity: str, done: int, total: int | None) -> None:
        progress(dispatcher.waiting_for or "US documents", len(wanted.ended), len(wanted.depths))

    with catalog.filling(store, collection):
        job = PatentJob(Run(store, collection, report), wanted, base_url, delay)
        # With one key, one task at a time lets a search fill the wait between two downloads.
        job.max_in_flight = 1 if uses_own_key else inf
        run_jobs([job], dispatcher, show, stop)
    regrouping.catch_up(store)
    numbers = [
        UsMember(wanted.spellings.get(key, key), key, *wanted.ended.get(key, (NOT_FETCHED, "")))
        for key in wanted.depths
    ]
    counts = dict(Counter(number.status for number in numbers))
    return FetchReport(report, counts, numbers, wanted.families_without_us_member)
