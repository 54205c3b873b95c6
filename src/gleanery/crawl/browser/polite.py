"""robots.txt and the delay, for the requests that an agent makes within one order."""

from __future__ import annotations

import asyncio
from collections import defaultdict
from collections.abc import Mapping
from math import isfinite
from time import monotonic
from weakref import WeakKeyDictionary

from gleanery.crawl import responses
from gleanery.crawl.options import CrawlOptions
from gleanery.crawl.orders import FetchResult
from gleanery.crawl.politeness import Host
from gleanery.fetch.client import Client
from gleanery.fetch.failures import FetchError
from gleanery.fetch.guard import Permit
from gleanery.fetch.response import Response
from gleanery.fetch.robots import Robots
from gleanery.pages.request import Request
from gleanery.pages.urls import origin

_POLL = 0.02
_hosts: WeakKeyDictionary[Client, dict[str, tuple[Host, asyncio.Lock]]] = WeakKeyDictionary()


class PoliteClient:
    """The coordinator keeps its other orders off the host meanwhile."""

    def __init__(self, client: Client, options: CrawlOptions) -> None:
        self.client = client
        self._options = options
        self._hosts = _hosts.setdefault(client, defaultdict(lambda: (Host(), asyncio.Lock())))

    async def fetch(self, request: Request, headers: Mapping[str, str], permit: Permit) -> Response:
        host, turn = self._hosts[origin(request.url)]
        async with turn:
            if host.robots is None and not host.closed:
                await self._read_robots(host, request.url, permit)
            if host.closed:
                raise FetchError(host.closed)
            if host.robots and not host.robots.allows(request.url):
                raise FetchError(responses.refused(responses.ROBOTS))
            while (wait := host.free_at(self._options) - monotonic()) > 0:
                await asyncio.sleep(wait if isfinite(wait) else _POLL)
            host.start(monotonic())
        result = FetchResult(0)
        try:
            response = await self.client.fetch(request, headers, permit)
            result.status, result.headers = response.status, response.headers
            return response
        finally:
            host.observe(result, monotonic())

    async def _read_robots(self, host: Host, url: str, permit: Permit) -> None:
        request: Request | None = Request(f"{origin(url)}/robots.txt")
        for _ in range(responses.MAX_REDIRECTS):
            assert request
            host.start(monotonic())
            try:
                response = await self.client.fetch(request, {}, permit)
            finally:
                host.observe(FetchResult(0), monotonic())
            result = FetchResult(0, status=response.status, headers=response.headers)
            if not (request := responses.redirected(request, result)):
                break
        if failure := responses.status_failure(response.status):
            host.do_without_robots(failure)
        else:
            host.obey(Robots(response.body))
