"""Rendering: run a page's scripts in Chromium until its list stops growing."""

from __future__ import annotations

import asyncio
from collections.abc import Mapping
from contextlib import AsyncExitStack
from importlib.resources import files
from time import monotonic

from msgspec.structs import replace
from playwright import async_api as playwright

from gleanery.errors import MissingExtraError
from gleanery.fetch.browser.chromium import OFFLINE, find_chromium, sandboxed
from gleanery.fetch.browser.relay import Fetch, Relay
from gleanery.fetch.failures import Failure, failed
from gleanery.fetch.guard import Permit, endpoint
from gleanery.fetch.limits import Limits
from gleanery.fetch.response import Response

_SCRIPT = files(__package__).joinpath("unfold.js").read_text("utf-8")
# The ways of asking a page for more rows, in the order in which they are tried.
_MOVES = ("more", "last", "bottom", "next")
_PAGES_AT_ONCE = 4
_QUIET = 0.25
# Some pages never rest: a clock ticks, or a timer starts the next.
_PATIENCE = 3.5


class Browser:
    """One Chromium, started when first needed. Each page gets a profile of its own."""

    def __init__(self, fetch: Fetch, limits: Limits, user_agent: str) -> None:
        self._fetch = fetch
        self._limits = limits
        self._user_agent = user_agent
        self._chromium: playwright.Browser | None = None
        self._running = AsyncExitStack()
        self._starting = asyncio.Lock()
        self._turns = asyncio.Semaphore(_PAGES_AT_ONCE)

    async def close(self) -> None:
        await self._running.aclose()

    async def render(
        self, document: Response, headers: Mapping[str, str], permit: Permit
    ) -> Response:
        """Return the page as its scripts leave it, or a redirect if they lead elsewhere."""
        host = str(endpoint(document.url))
        relay = Relay(self._fetch, document, headers, permit)
        try:
            async with self._turns, await self._new_profile() as profile:
                async with asyncio.timeout(self._limits.seconds):
                    page = await profile.new_page()
                    await relay.attach(page)
                    await page.add_init_script(_SCRIPT)
                    await page.goto(document.url, wait_until="commit", timeout=0)
                    await self._settle(page, relay)
                if relay.leads_to:
                    moved = {"location": relay.leads_to}
                    return replace(document, status=302, headers=moved, cookies=relay.cookies)
                unfinished = await self._unfold(page, relay, host)
                async with asyncio.timeout(self._limits.seconds):
                    html = await page.evaluate("__gleanery.whole()")
        except TimeoutError:
            raise failed("timeout", host, f"took over {self._limits.seconds:g} seconds") from None
        except playwright.Error:
            raise failed("browser", host, "it crashed or was closed") from None
        body = str(html).encode(errors="replace")
        if len(body) > self._limits.size:
            raise failed("too large", host, self._limits.size_in_words)
        # No ETag is passed on: an unchanged shell says nothing about the list that it loads.
        kind = {"content-type": "text/html; charset=utf-8"}
        return replace(
            document, headers=kind, cookies=relay.cookies, body=body, unfinished=unfinished
        )

    async def _new_profile(self) -> playwright.BrowserContext:
        async with self._starting:
            if self._chromium is None or not self._chromium.is_connected():
                await self.close()
                self._chromium = await self._start()
        return await self._chromium.new_context(
            user_agent=self._user_agent, service_workers="block", accept_downloads=False
        )

    async def _start(self) -> playwright.Browser:
        program = find_chromium()
        driver = await self._running.enter_async_context(playwright.async_playwright())
        try:
            chromium = await driver.chromium.launch(
                executable_path=program, args=OFFLINE, chromium_sandbox=sandboxed()
            )
        except playwright.Error:
            raise MissingExtraError(
                f"{program} did not start. Check that it runs by itself. In a container that "
                "forbids its sandbox, set GLEANERY_CHROMIUM_SANDBOX=0."
            ) from None
        return await self._running.enter_async_context(chromium)

    async def _unfold(self, page: playwright.Page, relay: Relay, host: str) -> Failure | None:
        """Ask for more rows until none come. Return why the list may not be whole."""
        limits = self._limits
        deadline = monotonic() + limits.unfolding
        for _ in range(limits.loads):
            async with asyncio.timeout(limits.seconds):
                if not await self._gain(page, relay):
                    return relay.trouble
            relay.trouble = None
            if monotonic() > deadline:
                return failed("list too long", host, f"{limits.unfolding:g} seconds").failure
        return failed("list too long", host, f"{limits.loads} loads").failure

    async def _gain(self, page: playwright.Page, relay: Relay) -> bool:
        for move in _MOVES:
            if not await page.evaluate("move => __gleanery.make(move)", move):
                continue
            # Look once when the page is calm, and only wait for its timers if that shows nothing.
            for timers in (False, True):
                await self._settle(page, relay, timers)
                if await page.evaluate("move => __gleanery.gained(move)", move):
                    return True
        return False

    async def _settle(self, page: playwright.Page, relay: Relay, timers: bool = True) -> None:
        """Wait until no request is under way and the document has been still for a moment."""
        busy_at = started = monotonic()
        while True:
            await asyncio.sleep(0.05)
            waiting, still = await page.evaluate("__gleanery.activity()")
            now = monotonic()
            if relay.is_loading():
                busy_at = now
            calm = min(still, now - busy_at) >= _QUIET and not (timers and waiting)
            if calm or (now - started > _PATIENCE and now - busy_at >= 0.1):
                return
