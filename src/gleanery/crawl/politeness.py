"""Politeness: when each host may get its next request, judged by how it has been responding."""

from __future__ import annotations

import random
import time
from email.utils import parsedate_to_datetime
from math import inf

from gleanery.crawl.options import CrawlOptions
from gleanery.crawl.orders import FetchResult
from gleanery.crawl.responses import REDIRECT_LOOP
from gleanery.fetch.failures import Failure
from gleanery.fetch.robots import Robots
from gleanery.messages import Message

# A host that wants a longer pause than this is left for the next run.
_LONGEST_WAIT = 600

_ATTEMPTS = 6
# Where retries have been seen to work, more are worth it: at a failure rate of 20%, twelve
# attempts lose one page in 240 million, and six lose one in 16,000.
_ATTEMPTS_WHEN_FLAKY = 12
_FIRST_BACKOFF, _LONGEST_BACKOFF = 0.2, 4.0
# After a 429 or 503, the gap between requests doubles. It shrinks with each other response.
_FIRST_PENALTY, _LONGEST_PENALTY, _PENALTY_DECAY = 0.1, 30.0, 0.8
# A host is given up for this run after so many pages in a row have used up their attempts.
_LOST_PAGES = 8
# A host is under strain when its latency is this many times its best, and over so many seconds.
_STRAIN, _SLOW_SECONDS = 3, 0.5
# Latency is a moving average. Its best drifts upwards, so that one quick page is no yardstick.
_LATENCY_WEIGHT, _BEST_LATENCY_DRIFT = 0.3, 1.1


class Host:
    """One origin's state in a run. Times are `time.monotonic`."""

    def __init__(self) -> None:
        self.robots: Robots | None = None
        self.asked_for_robots = False
        self.closed: Failure | None = None
        """Why it gets no more requests in this run."""
        self._in_flight = self._browsers = 0
        self._last_start = -inf
        self._paused_until = 0.0
        self._penalty = 0.0
        self._latency = 0.0
        self._best_latency = inf
        self._is_flaky = False
        self._lost_in_a_row = 0

    def free_at(self, options: CrawlOptions) -> float:
        """Return when the next request may start; infinity while every connection is in use."""
        gap = max(options.delay, self._penalty, self.robots.delay if self.robots else 0.0)
        if self._in_flight >= options.concurrency or (self._browsers and gap):
            return inf
        if self._latency > max(_SLOW_SECONDS, _STRAIN * self._best_latency):
            gap = max(gap, self._latency)
        return max(self._last_start + gap, self._paused_until)

    def start(self, now: float, *, in_browser: bool = False) -> None:
        self._browsers += in_browser
        self._in_flight += 1
        self._last_start = now
        if self.robots and self.robots.delay > _LONGEST_WAIT:
            message = Message("crawl.long_crawl_delay", minutes=round(self.robots.delay / 60))
            self.closed = Failure("Crawl-delay", message)

    def observe(self, result: FetchResult, now: float, *, in_browser: bool = False) -> None:
        if in_browser:
            # The page's last request may have been made just now.
            self._browsers, self._last_start = self._browsers - 1, now
        self._in_flight -= 1
        if result.status in (429, 503):
            self._slow_down(result, now)
        elif result.status:
            self._penalty = (
                self._penalty * _PENALTY_DECAY if self._penalty > _FIRST_PENALTY / 10 else 0.0
            )

    def succeeded(self, seconds: float, attempts: int) -> None:
        """Record the latency of a page that was read."""
        self._is_flaky |= attempts > 1
        self._lost_in_a_row = 0
        self._latency += _LATENCY_WEIGHT * (seconds - self._latency) if self._latency else seconds
        self._best_latency = min(self._best_latency * _BEST_LATENCY_DRIFT, self._latency)

    def backoff(self, failure: Failure, attempts: int) -> float | None:
        """Return how long a failed request should wait to be tried again, or None if it is not."""
        if not failure.retry or self.closed:
            return None
        if attempts < (_ATTEMPTS_WHEN_FLAKY if self._is_flaky else _ATTEMPTS):
            longest = min(_FIRST_BACKOFF * 2.0 ** (attempts - 1), _LONGEST_BACKOFF)
            return longest * random.uniform(0.75, 1)
        self._lost_in_a_row += 1
        if self._lost_in_a_row >= _LOST_PAGES:
            message = Message("crawl.host_given_up", cause=failure.message)
            self.closed = Failure(failure.reason, message)
        return None

    def obey(self, robots: Robots) -> None:
        self.robots = robots
        if robots.delay > _LONGEST_WAIT:
            # To wait would hold up the whole run's report, so the host gives one page a run.
            self._last_start = -inf

    def do_without_robots(self, failure: Failure) -> None:
        """A missing robots.txt allows everything, and an unreachable one nothing (RFC 9309)."""
        if self.closed:
            return
        if failure.status >= 500 or (failure.status and failure.retry):
            message = Message("crawl.robots_unavailable", cause=failure.message)
            self.closed = Failure("robots.txt unavailable", message)
        elif failure.status or failure.reason in (REDIRECT_LOOP, "too large"):
            self.robots = Robots()
        else:
            self.closed = failure

    def _slow_down(self, result: FetchResult, now: float) -> None:
        self._penalty = min(max(2 * self._penalty, _FIRST_PENALTY), _LONGEST_PENALTY)
        wait = _retry_after(result.headers.get("retry-after", ""))
        if wait > _LONGEST_WAIT:
            message = Message("crawl.long_pause", minutes=round(wait / 60))
            self.closed = Failure(f"HTTP {result.status}", message, status=result.status)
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
