"""The one Chromium of a client, and its tabs, each with a profile of its own."""

from __future__ import annotations

import asyncio
import json
from collections.abc import Mapping
from contextlib import AsyncExitStack, suppress
from importlib.resources import files

from playwright import async_api as playwright

from gleanery.errors import MissingExtraError
from gleanery.fetch.browser.chromium import OFFLINE, find_chromium, sandboxed
from gleanery.fetch.browser.relay import Relay
from gleanery.fetch.browser.tab import Tab, crashed
from gleanery.fetch.limits import Limits
from gleanery.pages.urls import origin

_SCRIPT = files(__package__).joinpath("page.js").read_text("utf-8")
_RESTORE_STORAGE = """if (location.origin === %s) for (const [key, value] of Object.entries(%s))
  for (const storage of [localStorage, sessionStorage]) storage[key] ??= value;"""
_TABS_AT_WORK = 4
# Wide enough for a grid to draw all of its columns.
_VIEWPORT: playwright.ViewportSize = {"width": 1920, "height": 900}


class Browser:
    """Chromium starts when the first tab is opened."""

    def __init__(self, limits: Limits, user_agent: str) -> None:
        self.turns = asyncio.Semaphore(_TABS_AT_WORK)
        """Hold it while working in a tab."""
        self._limits = limits
        self._user_agent = user_agent
        self._chromium: playwright.Browser | None = None
        self._running = AsyncExitStack()
        self._starting = asyncio.Lock()

    async def close(self) -> None:
        with suppress(playwright.Error):
            await self._running.aclose()

    async def new_tab(self, relay: Relay, storage: Mapping[str, str]) -> Tab:
        """Return a blank tab. `storage` is the web storage that a login left."""
        async with self._starting:
            if self._chromium is None or not self._chromium.is_connected():
                await self.close()
                driver = await self._running.enter_async_context(playwright.async_playwright())
                self._chromium = await self._running.enter_async_context(await launch(driver))
        site = json.dumps(origin(relay.document.url))
        try:
            profile = await self._chromium.new_context(
                user_agent=self._user_agent,
                viewport=_VIEWPORT,
                service_workers="block",
                accept_downloads=False,
            )
            page = await profile.new_page()
            await relay.attach(page)
            await page.add_init_script(_SCRIPT)
            if storage:
                await page.add_init_script(_RESTORE_STORAGE % (site, json.dumps(storage)))
        except playwright.Error:
            raise crashed(relay) from None
        return Tab(page, relay, self._limits)


async def launch(driver: playwright.Playwright, *, for_user: bool = False) -> playwright.Browser:
    """Start Chromium: unseen and offline, or else in a window that the user works in."""
    program = find_chromium()
    try:
        return await driver.chromium.launch(
            executable_path=program,
            headless=not for_user,
            args=() if for_user else OFFLINE,
            chromium_sandbox=sandboxed(),
        )
    except playwright.Error:
        code = "browser.no_window" if for_user else "browser.did_not_start"
        raise MissingExtraError(code, program=program) from None
