"""The browser's only way out: each request of a page is made by the guarded client."""

from __future__ import annotations

import asyncio
import json
import re
from collections import Counter
from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from time import monotonic
from typing import TYPE_CHECKING, NamedTuple

from msgspec.structs import replace
from playwright.async_api import Error as BrowserError

from gleanery.fetch.failures import Failure, FetchError, failed
from gleanery.fetch.guard import Permit, endpoint
from gleanery.fetch.response import Response
from gleanery.messages import Message
from gleanery.pages.request import FORM, Request
from gleanery.pages.urls import resolve, site_of

if TYPE_CHECKING:
    from playwright import async_api as playwright

Fetch = Callable[[Request, Mapping[str, str], Permit], Awaitable[Response]]

_NEEDED = {"document", "script", "stylesheet", "xhr", "fetch"}
_ABOUT_THE_WIRE = {"accept-encoding", "content-encoding", "content-length", "transfer-encoding"}
# Scripts send these cookies back in a header, so they must be able to read them.
_READ_BY_SCRIPTS = re.compile("csrf|xsrf|token", re.IGNORECASE)
# A script's URL that names no script file and has a query is JSONP, which is data.
_JSONP = re.compile(r"(?![^?]*\.m?js\?)[^?]*\?.*=")
_TIMESTAMP = re.compile(r"\d{10,}")
_REFUSALS = (401, 403, 419)
_AT_ONCE = 6
_MOST_REDIRECTS = 10
_RETRY_PAUSES = (0.5, 2.0)
_WAIT_FOR_OTHERS = 10
# A page that polls would never come to rest behind a polite delay. After each action, it gets
# this many data requests, and this many repeats of any one.
_MOST_REQUESTS, _MOST_REPEATS = 100, 3


class Exchange(NamedTuple):
    """A data request as the page made it, and its response."""

    request: Request
    headers: dict[str, str]
    response: Response
    is_navigation: bool


class Relay:
    """Serves one tab, whose first document has been fetched already.

    Scripts and style sheets go through `fetch_file`, and all else through `fetch_data`.
    """

    def __init__(
        self,
        fetch_file: Fetch,
        fetch_data: Fetch,
        document: Response,
        headers: Mapping[str, str],
        permit: Permit,
    ) -> None:
        self.document = document
        self.cookies = list(document.cookies)
        self.exchanges: list[Exchange] = []
        """The data requests that were answered, until the caller clears them."""
        self.searched_at = 0
        """How many of them came before a search was made on the page, or a frame was entered."""
        self.files: dict[str, Response] = {}
        self.may_navigate = False
        """Whether the tab may go on to other pages of its site."""
        self.leads_to: str | None = None
        """Where the page tried to go, and was not let."""
        self.trouble: Failure | None = None
        """Why the page last failed to get its data."""
        self._fetch_file, self._fetch_data = fetch_file, fetch_data
        self._home = endpoint(document.url)
        self._headers = {name.lower(): value for name, value in headers.items()}
        self._given_cookies = self._headers.pop("cookie", "")
        # A public page gains nothing from a private site that is named in the same run.
        self._permit = permit if permit.covers(self._home) else Permit(secrets=permit.secrets)
        self._turns = asyncio.Semaphore(_AT_ONCE)
        self._is_opened = self._is_held_back = False
        self._edit: Callable[[bytes], bytes] = bytes
        self._asked: Counter[str] = Counter()
        self._under_way: dict[playwright.Route, float] = {}

    async def attach(self, page: playwright.Page) -> None:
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

    def restart(self) -> None:
        """Answer the tab's next navigation with the first document."""
        self._is_opened = False
        self.begin_action()

    def begin_action(self) -> None:
        self.leads_to = None
        self._asked.clear()

    @contextmanager
    def held_back(self) -> Iterator[None]:
        """Let no data request or navigation out, so that a click can do nothing to the site."""
        self._is_held_back = True
        try:
            yield
        finally:
            self._is_held_back = False

    @contextmanager
    def edited(self, edit: Callable[[bytes], bytes]) -> Iterator[None]:
        """Show the page its document and its data as `edit` leaves them."""
        self._edit = edit
        try:
            yield
        finally:
            self._edit = bytes

    def _as_shown(self, response: Response) -> Response:
        return replace(response, body=self._edit(response.body))

    def is_loading(self) -> bool:
        """Whether a response is awaited. Another site's slow tracker is not waited for long."""
        return any(
            monotonic() - since < _WAIT_FOR_OTHERS or self._is_own(route.request.url)
            for route, since in self._under_way.items()
        )

    async def _handle(self, route: playwright.Route) -> None:
        self._under_way[route] = monotonic()
        try:
            # The page may be closed while its request is under way.
            with suppress(BrowserError):
                await self._respond(route)
        finally:
            del self._under_way[route]

    async def _respond(self, route: playwright.Route) -> None:
        asked = route.request
        kind, url = asked.resource_type, asked.url
        if kind not in _NEEDED or asked.frame.page is not self._page:
            return await route.abort()
        is_navigation = asked.is_navigation_request() and asked.frame is self._page.main_frame
        if is_navigation and not self._is_opened:
            self._is_opened = True
            return await _fulfil(route, self._as_shown(self.document))
        if is_navigation and not self._lets_go_to(url):
            self.leads_to = url
            return await route.fulfill(status=204)  # Which leaves the page as it is.
        is_file = kind == "stylesheet" or (kind == "script" and not _JSONP.match(url))
        if is_file and url in self.files:
            return await _fulfil(route, self.files[url])
        headers = {k: v for k, v in (await asked.all_headers()).items() if k not in _ABOUT_THE_WIRE}
        body = (asked.post_data_buffer or b"").decode(errors="replace")
        request = Request(url, asked.method, body, headers.pop("content-type", FORM))
        if not is_file and not self._lets_out(request):
            return await route.abort()
        response = await self._relay(
            request, dict(headers), is_file, asked.frame.parent_frame is None
        )
        if response is None:
            return await route.abort()
        if not is_file:
            self.exchanges.append(Exchange(request, headers, response, is_navigation))
        elif response.status == 200:
            self.files[url] = response
        if is_navigation and response.url != url:
            # The tab must be at the final URL, or the page's links would lead astray.
            moving = f"<script>location.replace({json.dumps(response.url)})</script>"
            cookies = {"set-cookie": "\n".join(self.cookies)} if self.cookies else {}
            return await route.fulfill(content_type="text/html", headers=cookies, body=moving)
        return await _fulfil(route, response if is_file else self._as_shown(response))

    def _lets_go_to(self, url: str) -> bool:
        is_on_site = site_of(url) == site_of(self.document.url)
        return self.may_navigate and is_on_site and not self._is_held_back

    def _lets_out(self, request: Request) -> bool:
        key = _TIMESTAMP.sub("", request.url + request.body)
        self._asked[key] += 1
        is_polling = self._asked[key] > _MOST_REPEATS or len(self._asked) > _MOST_REQUESTS
        return not (self._is_held_back or is_polling)

    async def _relay(
        self, request: Request, headers: dict[str, str], is_file: bool, by_page: bool
    ) -> Response | None:
        is_own = self._is_own(request.url)
        fetch = self._fetch_file if is_file else self._fetch_data
        try:
            async with self._turns:
                response = await self._follow(fetch, request, headers, by_page)
        except FetchError as error:
            if error.failure.reason != "private address" and is_own:
                self.trouble = error.failure
            return None
        if is_own and _is_passing(response.status):
            why = Message("browser.request_got", status=response.status)
            self.trouble = failed("browser", str(self._home), why).failure
        elif is_own and not is_file and response.status in _REFUSALS:
            refusal = Message("browser.refused", status=response.status)
            self.trouble = Failure(f"HTTP {response.status}", refusal, status=response.status)
        return response

    async def _follow(
        self, fetch: Fetch, request: Request, headers: dict[str, str], by_page: bool
    ) -> Response:
        """Follow redirects here, since Playwright would let Chromium follow them unseen."""
        place = endpoint(request.url)
        if place == self._home and by_page:
            headers = headers | self._headers
        elif place != self._home and place.host == self._home.host:
            headers.pop("cookie", None)  # Chromium shares cookies between the ports of a host.
        for _ in range(_MOST_REDIRECTS + 1):
            response = await self._with_retries(fetch, request, headers)
            if endpoint(request.url) == self._home:
                self.cookies += response.cookies
            location = response.status in (301, 302, 303, 307, 308) and response.headers.get(
                "location"
            )
            if not location:
                return response
            url = resolve(request.url, location) or ""
            if endpoint(url) != place:
                headers = {}
            kept = (request.method, request.body) if response.status > 303 else ("GET", "")
            request = Request(url, *kept, request.content_type)
        raise failed("bad answer", str(place), Message("browser.redirect_loop"))

    async def _with_retries(
        self, fetch: Fetch, request: Request, headers: dict[str, str]
    ) -> Response:
        # Pages seldom try again themselves, and starting over would repeat every request.
        is_repeatable = request.method == "GET" and self._is_own(request.url)
        for pause in _RETRY_PAUSES if is_repeatable else ():
            try:
                response = await fetch(request, headers, self._permit)
                if not _is_passing(response.status) or "retry-after" in response.headers:
                    return response
            except FetchError as error:
                if not error.failure.retry:
                    raise
            await asyncio.sleep(pause)
        return await fetch(request, headers, self._permit)

    def _is_own(self, url: str) -> bool:
        """The page's host and those under it, as api.example.org is to www.example.org."""
        return f".{endpoint(url).host}".endswith(f".{self._home.host.removeprefix('www.')}")


def _is_passing(status: int) -> bool:
    return status >= 500 or status == 429


async def _fulfil(route: playwright.Route, response: Response) -> None:
    headers = {k: v for k, v in response.headers.items() if k not in _ABOUT_THE_WIRE}
    headers.pop("set-cookie", None)
    # After a redirect, the cookies of one site must not be filed under another.
    if response.cookies and endpoint(response.url) == endpoint(route.request.url):
        headers["set-cookie"] = "\n".join(response.cookies)
    # Where this header is missing, Playwright adds one that lets any origin read the response.
    headers.setdefault("access-control-allow-origin", "none")
    await route.fulfill(status=response.status, headers=headers, body=response.body)
