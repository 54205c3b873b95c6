"""The browser's only way out: each request of a page is made by the guarded client."""

from __future__ import annotations

import asyncio
import re
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from time import monotonic
from typing import TYPE_CHECKING

from playwright.async_api import Error as BrowserError

from gleanery.fetch.failures import Failure, FetchError, failed
from gleanery.fetch.guard import Permit, endpoint
from gleanery.fetch.response import Response
from gleanery.pages.request import FORM, Request
from gleanery.pages.urls import resolve

if TYPE_CHECKING:
    from playwright.async_api import Page, Route

Fetch = Callable[[Request, Mapping[str, str], Permit], Awaitable[Response]]

_NEEDED = {"document", "script", "stylesheet", "xhr", "fetch"}
_ABOUT_THE_WIRE = {"accept-encoding", "content-encoding", "content-length", "transfer-encoding"}
# Scripts send these cookies back in a header, so they must be able to read them.
_READ_BY_SCRIPTS = re.compile("csrf|xsrf|token", re.IGNORECASE)
_AT_ONCE = 6
_MOST_REDIRECTS = 10
_PAUSES = (0.5, 2.0)
_WAIT_FOR_OTHERS = 10


class Relay:
    """Serves one page, whose own document has been fetched already."""

    def __init__(
        self, fetch: Fetch, document: Response, headers: Mapping[str, str], permit: Permit
    ) -> None:
        self.cookies = list(document.cookies)
        self.leads_to: str | None = None
        """Where the page tried to go by itself."""
        self.trouble: Failure | None = None
        """The last time that the site failed to give the page its data."""
        self._fetch = fetch
        self._document = document
        self._home = endpoint(document.url)
        self._headers = {name.lower(): value for name, value in headers.items()}
        self._given_cookies = self._headers.pop("cookie", "")
        # A public page gains nothing from a private site that is named in the same run.
        self._permit = permit if permit.covers(self._home) else Permit()
        self._turns = asyncio.Semaphore(_AT_ONCE)
        self._opened = False
        self._under_way: dict[Route, float] = {}

    async def attach(self, page: Page) -> None:
        self._page = page
        await page.context.route("**/*", self._handle)
        site = f"{self._home.scheme}://{self._home}/"
        for pair in filter(None, self._given_cookies.split("; ")):
            name, _, value = pair.partition("=")
            hidden = not _READ_BY_SCRIPTS.search(name)
            # A cookie that Chromium refuses would not be sent by the user's browser either.
            with suppress(BrowserError):
                await page.context.add_cookies(
                    [{"name": name, "value": value, "url": site, "httpOnly": hidden}]
                )

    def is_loading(self) -> bool:
        """Whether an answer is awaited. Another site's slow tracker is not waited for long."""
        return any(
            monotonic() - since < _WAIT_FOR_OTHERS or self._is_own(route.request.url)
            for route, since in self._under_way.items()
        )

    async def _handle(self, route: Route) -> None:
        self._under_way[route] = monotonic()
        try:
            # The page may be closed while its request is under way.
            with suppress(BrowserError):
                await self._answer(route)
        finally:
            del self._under_way[route]

    async def _answer(self, route: Route) -> None:
        asked = route.request
        if asked.resource_type not in _NEEDED or asked.frame.page is not self._page:
            return await route.abort()
        if asked.is_navigation_request() and asked.frame is self._page.main_frame:
            if self._opened:
                self.leads_to = asked.url
                return await route.fulfill(status=204)  # Which leaves the page as it is.
            self._opened = True
            return await _fulfil(route, self._document)
        headers = {k: v for k, v in (await asked.all_headers()).items() if k not in _ABOUT_THE_WIRE}
        body = (asked.post_data_buffer or b"").decode(errors="replace")
        request = Request(asked.url, asked.method, body, headers.pop("content-type", FORM))
        try:
            async with self._turns:
                answer = await self._follow(request, headers, asked.frame.parent_frame is None)
        except FetchError as error:
            if error.failure.reason != "private address" and self._is_own(asked.url):
                self.trouble = error.failure
            return await route.abort()
        if _is_passing(answer.status) and self._is_own(asked.url):
            why = f"one of its requests got {answer.status}"
            self.trouble = failed("browser", str(self._home), why).failure
        return await _fulfil(route, answer)

    async def _follow(self, request: Request, headers: dict[str, str], by_page: bool) -> Response:
        """Follow redirects here, since Playwright would let Chromium follow them unseen."""
        place = endpoint(request.url)
        if place == self._home and by_page:
            headers = headers | self._headers
        elif place != self._home and place.host == self._home.host:
            headers.pop("cookie", None)  # Chromium shares cookies between the ports of a host.
        for _ in range(_MOST_REDIRECTS + 1):
            answer = await self._persist(request, headers)
            if endpoint(request.url) == self._home:
                self.cookies += answer.cookies
            location = answer.status in (301, 302, 303, 307, 308) and answer.headers.get("location")
            if not location:
                return answer
            url = resolve(request.url, location) or ""
            if endpoint(url) != place:
                headers = {}
            kept = (request.method, request.body) if answer.status > 303 else ("GET", "")
            request = Request(url, *kept, request.content_type)
        raise failed("bad answer", str(place), "it redirects without end")

    async def _persist(self, request: Request, headers: dict[str, str]) -> Response:
        # Pages seldom try again themselves, and starting over would repeat every request.
        for pause in _PAUSES if request.method == "GET" and self._is_own(request.url) else ():
            try:
                answer = await self._fetch(request, headers, self._permit)
                if not _is_passing(answer.status) or "retry-after" in answer.headers:
                    return answer
            except FetchError as error:
                if not error.failure.retry:
                    raise
            await asyncio.sleep(pause)
        return await self._fetch(request, headers, self._permit)

    def _is_own(self, url: str) -> bool:
        """The page's host and those under it, as api.example.org is to www.example.org."""
        return f".{endpoint(url).host}".endswith(f".{self._home.host.removeprefix('www.')}")


def _is_passing(status: int) -> bool:
    return status >= 500 or status == 429


async def _fulfil(route: Route, answer: Response) -> None:
    headers = {k: v for k, v in answer.headers.items() if k not in _ABOUT_THE_WIRE}
    headers.pop("set-cookie", None)
    # After a redirect, the cookies of one site must not be filed under another.
    if answer.cookies and endpoint(answer.url) == endpoint(route.request.url):
        headers["set-cookie"] = "\n".join(answer.cookies)
    # Where this header is missing, Playwright adds one that lets any origin read the answer.
    headers.setdefault("access-control-allow-origin", "none")
    await route.fulfill(status=answer.status, headers=headers, body=answer.body)
