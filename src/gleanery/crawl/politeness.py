"""Politeness: when each host may next be asked, judged by how it has been answering."""

from __future__ import annotations

import random
import time
from email.utils import parsedate_to_datetime
from math import inf

from gleanery.crawl.options import CrawlOptions
from gleanery.crawl.orders import FetchResult
from gleanery.fetch.failures import Failure
from gleanery.fetch.robots import Robots

# A host that wants a longer pause than this is left for the next run.
_LONGEST_WAIT = 600

_ATTEMPTS = 6
# Where retries have been seen to work, more are worth it: at a failure rate of 20%, twelve
# attempts lose one page in 240 million, and six lose one in 16,000.
_ATTEMPTS_WHEN_FLAKY = 12
_FIRST_BACKOFF, _LONGEST_BACKOFF = 0.2, 4.0
_LONGEST_PENALTY = 30.0
# A host is given up for this run after so many pages in a row have used up their attempts.
_LOST_PAGES = 8
# Answers this many times slower than the host's best, and slow in themselves, mean strain.
_STRAIN, _SLOW_SECONDS = 3, 0.5


class Host:
    """One origin's state in a run. Times are `time.monotonic`."""

    def __init__(self) -> None:
        self.robots: Robots | None = None
        self.asked_for_robots = False
        self.closed: Failure | None = None
        """Why nothing more is asked of it in this run."""
        self._in_flight = 0
        self._last_start = -inf
        self._paused_until = 0.0
        self._penalty = 0.0
        self._latency = 0.0
        self._best_latency = inf
        self._is_flaky = False
        self._lost_in_a_row = 0

    def free_at(self, options: CrawlOptions) -> float:
        """Return when the next request may start; infinity while every connection is in use."""
        if self._in_flight >= options.concurrency:
            return inf
        gap = max(options.delay, self._penalty, self.robots.delay if self.robots else 0.0)
        if self._latency > max(_SLOW_SECONDS, _STRAIN * self._best_latency):
            gap = max(gap, self._latency)
        return max(self._last_start + gap, self._paused_until)

    def start(self, now: float) -> None:
        self._in_flight += 1
        self._last_start = now
        if self.robots and self.robots.delay > _LONGEST_WAIT:
            message = (
                f"The site's robots.txt asks for {self.robots.delay / 60:,.0f} minutes between "
                "pages. Crawl again after that for the next."
            )
            self.closed = Failure("Crawl-delay", message)

    def observe(self, result: FetchResult, now: float) -> None:
        self._in_flight -= 1
        if result.status in (429, 503):
            self._slow_down(result, now)
        elif result.status:
            self._penalty = self._penalty * 0.8 if self._penalty > 0.01 else 0.0

    def succeeded(self, seconds: float, attempts: int) -> None:
        """Take note of a page that was read."""
        self._is_flaky |= attempts > 1
        self._lost_in_a_row = 0
        self._latency += 0.3 * (seconds - self._latency) if self._latency else seconds
        # The best is forgotten slowly, so that one quick page does not make the usual look slow.
        self._best_latency = min(self._best_latency * 1.1, self._latency)

    def backoff(self, failure: Failure, attempts: int) -> float | None:
        """Return how long a failed request should wait to be tried again, or None if it is not."""
        if not failure.retry or self.closed:
            return None
        if attempts < (_ATTEMPTS_WHEN_FLAKY if self._is_flaky else _ATTEMPTS):
            longest = min(_FIRST_BACKOFF * 2.0 ** (attempts - 1), _LONGEST_BACKOFF)
            return longest * random.uniform(0.75, 1)
        self._lost_in_a_row += 1
        if self._lost_in_a_row >= _LOST_PAGES:
            message = f"Not tried, as the site's other pages keep failing. {failure.message}"
            self.closed = Failure(failure.reason, message)
        return None

    def obey(self, robots: Robots) -> None:
        self.robots = robots
        if robots.delay > _LONGEST_WAIT:
            # To wait would hold up the whole run's report, so the host gives one page a run.
            self._last_start = -inf

    def do_without_robots(self, failure: Failure) -> None:
        """A missing robots.txt allows everything, and an unreachable one nothing (RFC 9309)."""
        is_status = failure.reason.startswith("HTTP")
        if self.closed:
            return
        if is_status and (failure.retry or failure.reason.startswith("HTTP 5")):
            message = f"robots.txt cannot be read, so nothing is fetched for now. {failure.message}"
            self.closed = Failure("robots.txt unavailable", message)
        elif is_status or failure.reason in ("too many redirects", "too large"):
            self.robots = Robots()
        else:
            self.closed = failure

    def _slow_down(self, result: FetchResult, now: float) -> None:
        self._penalty = min(max(2 * self._penalty, 0.1), _LONGEST_PENALTY)
        wait = _retry_after(result.headers.get("retry-after", ""))
        if wait > _LONGEST_WAIT:
            message = (
                f"The site asks for a pause of {wait / 60:,.0f} minutes. Run again after that."
            )
            self.closed = Failure(f"HTTP {result.status}", message)
        else:
            self._paused_until = max(self._paused_until, now + wait)


def _retry_after(header: str) -> float:
    """Read seconds or a date (RFC 9110, 10.2.3). Anything else asks for no particular wait."""
    if header.strip().isdecimal():
        return float(header)
    try:
        return parsedate_to_datetime(header).timestamp() - time.time()
    except (ValueError, OverflowError):
        return 0.0
