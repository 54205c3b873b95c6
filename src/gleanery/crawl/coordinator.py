"""The crawl loop. It owns the frontiers, politeness and all writes, and hands orders to agents."""

from __future__ import annotations

import logging
from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import count
from math import inf
from threading import Event
from time import monotonic

from msgspec import Struct

from gleanery.crawl import responses
from gleanery.crawl.agents import failure_of
from gleanery.crawl.browser.work import Rendered
from gleanery.crawl.job import Job, TaskReport
from gleanery.crawl.orders import Dispatcher, FetchOrder, FetchResult, Work
from gleanery.crawl.politeness import Host
from gleanery.fetch.browser.chromium import why_no_browser
from gleanery.fetch.failures import Failure
from gleanery.fetch.response import Response
from gleanery.fetch.robots import Robots
from gleanery.pages.request import Request
from gleanery.pages.urls import origin
from gleanery.store import tasks
from gleanery.store.database import Store
from gleanery.store.tasks import Task

# How often, at least, the loop wakes to check for a stop and to report progress.
_TICK = 0.2

log = logging.getLogger(__name__)


class _ReadRobots(Work, frozen=True):
    def read(self, response: Response) -> bytes:
        return response.body


class _Usage(Struct):
    """How much of its budget a job has used."""

    requests: int = 0
    in_flight: int = 0
    has_stopped: bool = False


class _Lease(Struct):
    """A task in progress, through any retries and redirects."""

    job: Job
    task: Task
    url: str
    """The URL first requested."""
    robots_of: Host | None = None
    attempts: int = 0
    redirects: int = 0
    due: float = 0.0
    conditional: bool = False
    in_browser: bool = False


class Coordinator:
    def __init__(self, store: Store, jobs: Sequence[Job], dispatcher: Dispatcher) -> None:
        self._store = store
        self._jobs = list(jobs)
        self._dispatcher = dispatcher
        self._hosts: dict[str, Host] = defaultdict(Host)
        self._usage = {job: _Usage() for job in jobs}
        self._numbers = count(1)
        self._sent: dict[int, _Lease] = {}
        self._delayed: list[_Lease] = []
        """Leases that wait for their back-off, or for a redirect's host."""
        self._orders: list[FetchOrder] = []
        self._room = 0
        self._wake = inf

    async def run(self, stop: Event, tick: Callable[[], None]) -> None:
        """Work until nothing is left or `stop` is set. `tick` is called in each transaction."""
        results: list[FetchResult] = []
        async with self._dispatcher as dispatcher:
            while True:
                # A task is done only in the transaction that stores its result and the tasks
                # that follow from it, so a run may be killed at any moment.
                with self._store.transaction():
                    for result in results:
                        self._on_result(result)
                    self._plan()
                    if not (self._sent or self._has_work()):
                        for job in self._jobs:
                            job.on_idle()
                        self._plan()
                    tick()
                if stop.is_set() or not (self._sent or self._has_work()):
                    return
                if self._orders:
                    dispatcher.submit(self._orders)
                results = await dispatcher.collect(max(0, min(self._wake - monotonic(), _TICK)))

    def _has_work(self) -> bool:
        jobs = [job for job in self._jobs if job.frontier] + [lease.job for lease in self._delayed]
        return any(map(self._has_budget, jobs))

    def _has_budget(self, job: Job) -> bool:
        usage, run = self._usage[job], job.run
        is_spent = usage.requests >= job.max_requests or run.report.requests >= run.max_requests
        return not (is_spent or usage.has_stopped)

    def _plan(self) -> None:
        """Choose the orders to send now, and when to look again."""
        self._orders, self._room, self._wake = [], self._dispatcher.room(), inf
        now = monotonic()
        delayed, self._delayed = self._delayed, []
        for lease in delayed:
            self._wake_at(lease.due, now)
            host = origin(lease.task.request.url)
            # Other jobs may be waiting for a robots.txt, so it outlasts its own job's budget.
            is_page = lease.robots_of is None
            is_allowed = self._has_budget(lease.job) or not is_page
            ready = is_allowed and lease.due <= now and self._room > 0
            if ready and self._is_free(lease.job, host, now, is_page):
                self._send(lease, now)
            else:
                self._delayed.append(lease)
        for job in self._jobs:
            if job.frontier:
                self._plan_job(job, now)
        # Each job comes first in turn, so that none monopolises a host that they share.
        self._jobs = self._jobs[1:] + self._jobs[:1]

    def _plan_job(self, job: Job, now: float) -> None:
        busy: list[tuple[str, float]] = []
        usage = self._usage[job]
        while self._room > 0 and self._has_budget(job) and usage.in_flight < job.max_in_flight:
            if not (best := job.frontier.pop_host()):
                break
            if busy and best[1] < busy[0][1] - job.priority_tolerance():
                busy.append(best)
                break
            if not self._is_free(job, best[0], now, True):
                busy.append(best)
            elif task := job.frontier.lease(*best):
                self._send(_Lease(job, task, task.request.url), now)
        for best in busy:
            job.frontier.push_host(*best)

    def _is_free(self, job: Job, name: str, now: float, needs_robots: bool) -> bool:
        host = self._hosts[name]
        if host.closed:
            return True
        if needs_robots and job.obeys_robots and host.robots is None:
            if not host.asked_for_robots:
                host.asked_for_robots = True
                url = f"{name}/robots.txt"
                self._send(_Lease(job, Task(Request(url), "robots"), url, robots_of=host), now)
            return False
        free_at = host.free_at(job.options)
        self._wake_at(free_at, now)
        return free_at <= now

    def _wake_at(self, moment: float, now: float) -> None:
        if now < moment < self._wake:
            self._wake = moment

    def _send(self, lease: _Lease, now: float) -> None:
        job, task = lease.job, lease.task
        host, is_page = self._hosts[origin(task.request.url)], lease.robots_of is None
        if host.closed:
            return self._give_up(lease, host.closed)
        if (
            is_page
            and job.obeys_robots
            and host.robots
            and not host.robots.allows(task.request.url)
        ):
            return self._give_up(lease, responses.refused(responses.ROBOTS))
        headers = job.headers_for(task)
        work: Work = _ReadRobots()
        if is_page:
            self._usage[job].requests += 1
            job.run.report.requests += 1
            work = job.work_for(task)
            if job.renders(task):
                work = Rendered(job.options, job.access.storage, work, job.options.walks)
            known = job.validators(task)
            lease.conditional = known is not None
            if known and known.etag:
                headers["If-None-Match"] = known.etag
            if known and known.modified:
                headers["If-Modified-Since"] = known.modified
        order = FetchOrder(next(self._numbers), task.request, headers, job.permit, work)
        lease.in_browser = work.in_browser
        host.start(now, in_browser=work.in_browser)
        lease.attempts += 1
        self._usage[job].in_flight += 1
        self._room -= 1
        self._sent[order.id] = lease
        return self._orders.append(order)

    def _on_result(self, result: FetchResult) -> None:
        if not (lease := self._sent.pop(result.order, None)):
            return
        job, request = lease.job, lease.task.request
        self._usage[job].in_flight -= 1
        host = self._hosts[origin(request.url)]
        host.observe(result, monotonic(), in_browser=lease.in_browser)
        job.access.remember(request.url, result.cookies)
        failure = result.failure
        status = failure.reason if failure else result.status
        log.debug("%s %s: %s in %.2f s", request.method, request.url, status, result.seconds)
        if not failure and (target := responses.redirected(request, result)):
            self._redirect(lease, target)
            return
        if not failure and not (lease.conditional and result.status == responses.NOT_MODIFIED):
            failure = responses.status_failure(result.status)
        if failure := failure or self._deliver(lease, host, result):
            self._retry(lease, host, failure)
        elif not lease.in_browser:
            host.succeeded(result.seconds, lease.attempts)

    def _deliver(self, lease: _Lease, host: Host, result: FetchResult) -> Failure | None:
        if lease.robots_of:
            lease.robots_of.obey(Robots(result.data))
            return None
        job = lease.job
        result.sitemaps = host.robots.sitemaps if host.robots else []
        try:
            with job.run.atomic():
                done = job.on_result(lease.task, result)
        except Exception as error:
            if self._store.explain(error):
                raise
            job.reload()
            return failure_of(error)
        job.run.count(done)
        self._take_note(job, done)
        return done.failure

    def _take_note(self, job: Job, done: TaskReport) -> None:
        self._usage[job].has_stopped |= done.stop
        if done.is_set_up:
            self._usage[job].requests -= 1
            job.run.report.requests -= 1

    def _redirect(self, lease: _Lease, target: Request) -> None:
        # Each hop waits its turn like any request, so robots.txt, politeness, the guard and
        # the limits on secrets all hold for it.
        lease.redirects += 1
        if lease.redirects > responses.MAX_REDIRECTS:
            refusal: Failure | None = responses.refused(responses.REDIRECT_LOOP)
        else:
            refusal = (
                None if lease.robots_of else lease.job.redirect_refusal(lease.task, target.url)
            )
        if refusal:
            self._give_up(lease, refusal)
        else:
            lease.task.request, lease.attempts, lease.due = target, 0, 0
            self._delayed.append(lease)

    def _retry(self, lease: _Lease, host: Host, failure: Failure) -> None:
        if failure.traceback:
            log.debug("%s failed unexpectedly\n%s", lease.url, failure.traceback)
        if (
            failure.reason == "script shell"
            and not lease.in_browser
            and lease.job.may_render(lease.task)
        ):
            lease.job.render(lease.task)
            self._take_note(lease.job, TaskReport(is_set_up=True))
            self._delayed.append(lease)
            return
        wait = host.backoff(failure, lease.attempts)
        if wait is None:
            self._give_up(lease, host.closed if failure.retry and host.closed else failure)
            return
        retries = lease.job.run.report.retries
        retries[failure.reason] = retries.get(failure.reason, 0) + 1
        lease.due = monotonic() + wait
        self._delayed.append(lease)

    def _give_up(self, lease: _Lease, failure: Failure) -> None:
        job = lease.job
        if lease.robots_of:
            lease.robots_of.do_without_robots(failure)
            return
        log.info("Gave up on %s: %s", lease.url, failure.message)
        done = job.on_failure(lease.task, failure)
        self._take_note(job, done)
        if done.is_set_up:
            job.frontier.finish(lease.task)
        elif done.skip_reason:
            job.run.skip(done.skip_reason)
            job.frontier.finish(lease.task)
        else:
            if failure.reason == "script shell" and (why := why_no_browser(job.options.render)):
                failure = Failure(failure.reason, why)
            failure = job.access.explained(lease.url, failure)
            job.run.fail(lease.url, failure)
            tasks.fail(self._store, lease.task, failure.reason, failure.message)
