"""One open page: waiting until it is still, copying it out, and acting on it."""

from __future__ import annotations

import asyncio
import re
from collections.abc import Awaitable, Callable
from contextlib import suppress
from time import monotonic
from typing import Any, Literal

from playwright import async_api as playwright
from selectolax.lexbor import LexborNode

from gleanery.fetch.browser.relay import Relay
from gleanery.fetch.failures import FetchError, failed
from gleanery.fetch.guard import endpoint
from gleanery.fetch.limits import Limits
from gleanery.messages import Message
from gleanery.pages.page import Page

# A page is still when nothing has loaded or changed for this many seconds.
_QUIET = 0.25
# Some pages never rest: a clock ticks, or a timer starts the next.
_PATIENCE = 3.5
_POLL = 0.05
_MARK = "data-gleanery"
_MARKS = re.compile(rf' {_MARK}="\d+p?"')


class DomSnapshot:
    """The page as it was drawn at one moment."""

    def __init__(self, markup: str, url: str) -> None:
        self.marked = Page(markup, url)
        """Its elements carry the numbers by which a `Tab` finds them again."""
        self.page = Page(_MARKS.sub("", markup), url)


def looks_clickable(node: LexborNode) -> bool:
    """Whether the mouse pointer turns into a hand at this element of a marked page."""
    return (node.attrs.get(_MARK) or "").endswith("p")


class Tab:
    """Nodes given to it are those of the latest snapshot's marked page."""

    def __init__(self, page: playwright.Page, relay: Relay, limits: Limits) -> None:
        self.relay = relay
        self._page = page
        self.prepare: Callable[[Tab], Awaitable[None]] | None = None
        """What to do on the start page each time that it has loaded, such as a search."""
        self.frame: str | None = None
        """The URL of the start page's frame that the tab shows in its place."""
        self._limits = limits
        self._host = str(endpoint(relay.document.url))

    async def load(self) -> None:
        """Show the start page, or show it afresh."""
        self.relay.restart()
        await self._go_to("about:blank", self.relay.document.url)
        if self.prepare:
            await self.prepare(self)
        if self.frame:
            await self.enter_frame(self.frame)

    async def enter_frame(self, url: str) -> None:
        """Show a frame as a page of its own, from now on."""
        self.frame, self.relay.searched_at = url, len(self.relay.exchanges)
        self.relay.begin_action()
        await self._go_to(url)

    async def _go_to(self, *urls: str) -> None:
        try:
            for url in urls:
                await self._page.goto(url, wait_until="commit", timeout=0)
        except playwright.Error:
            trouble = self.relay.trouble
            raise (FetchError(trouble) if trouble else crashed(self.relay)) from None
        await self.settle()

    async def close(self) -> None:
        with suppress(playwright.Error):
            await self._page.context.close()

    async def settle(self, timers: bool = True) -> None:
        """Wait until no request is under way and the document has been still for a moment."""
        busy_at = started = monotonic()
        while True:
            await asyncio.sleep(_POLL)
            waiting, still = await self._call("activity")
            now = monotonic()
            if self.relay.is_loading():
                busy_at = now
            calm = min(still, now - busy_at) >= _QUIET and not (timers and waiting)
            if calm or (now - started > _PATIENCE and now - busy_at >= _QUIET):
                return

    async def snapshot(self) -> DomSnapshot:
        markup = (await self._call("snapshot")).encode(errors="replace")
        if len(markup) > self._limits.size:
            raise failed("too large", self._host, self._limits.size_in_words)
        return DomSnapshot(markup.decode(), self._page.url)

    async def click(self, node: LexborNode) -> None:
        self.relay.begin_action()
        await self._call("click", _number(node), again=False)

    async def enter(self, field: LexborNode, value: str) -> None:
        await self._call("enter", _number(field), value, again=False)

    async def press_enter(self) -> None:
        self.relay.begin_action()
        with suppress(playwright.Error):
            await self._page.keyboard.press("Enter")

    async def scroll(self, row: LexborNode | None, to: Literal["top", "row", "bottom"]) -> bool:
        """Scroll the page and the boxes that hold a row. Return whether anything moved."""
        self.relay.begin_action()
        return bool(await self._call("scroll", _number(row) if row else -1, to))

    async def url_behind(self, node: LexborNode) -> str | None:
        """Click, and return the URL that the page goes to or opens. No data is sent meanwhile."""
        before = self._page.url
        with self.relay.held_back():
            await self.click(node)
            if not await self._call("opened"):
                await self.settle(timers=False)
            opened = await self._call("opened") or self.relay.leads_to or self._page.url
        return opened if opened != before else None

    async def time_zone(self) -> str:
        return str(await self._call("zone"))

    async def _call(self, function: str, *arguments: object, again: bool = True) -> Any:
        script = f"given => __gleanery.{function}(...given)"
        try:
            async with asyncio.timeout(self._limits.seconds):
                while not self._page.is_closed():
                    try:
                        return await self._page.evaluate(script, list(arguments))
                    except playwright.Error as error:
                        # Playwright tells of a page that was replaced under a call only in words.
                        if "context was destroyed" not in error.message:
                            break
                        if not again:
                            return None
        except TimeoutError:
            slow = Message("fetch.slow", seconds=self._limits.seconds)
            raise failed("timeout", self._host, slow) from None
        raise crashed(self.relay)


def crashed(relay: Relay) -> FetchError:
    return failed("browser", str(endpoint(relay.document.url)), Message("browser.crashed"))


def _number(node: LexborNode) -> int:
    # The parser adds elements of its own, such as a table's body.
    while _MARK not in node.attrs and node.parent:
        node = node.parent
    return int((node.attrs.get(_MARK) or "0").rstrip("p"))
