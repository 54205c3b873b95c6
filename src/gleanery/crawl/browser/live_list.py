"""A list that is open in a browser, and the moves that bring more of its rows into view."""

from __future__ import annotations

from collections import Counter
from collections.abc import Awaitable, Callable
from typing import Literal

from selectolax.lexbor import LexborNode

from gleanery.crawl.browser.record_links import clicked_column, with_links
from gleanery.fetch.browser.tab import DomSnapshot, Tab, looks_clickable
from gleanery.fetch.failures import Failure, FetchError
from gleanery.messages import Message
from gleanery.pages.page import Page
from gleanery.rules.apply import apply, find_records
from gleanery.rules.paging.ending import read_ending
from gleanery.rules.paging.script_controls import Controls, controls_of
from gleanery.rules.rule import Row, Rule

# Scrolling through rows that are all known, as in a tall grid, stops after so many screens.
_MOST_IDLE_SCROLLS = 3


class LiveList:
    """Press only what pages the list: "more", "next" or a page number, and scroll."""

    def __init__(
        self, tab: Tab, snapshot: DomSnapshot, rule: Rule, follows_links: bool = True
    ) -> None:
        self.tab = tab
        self.snapshot = snapshot
        self.rule = rule
        self.number = 1
        """The page that the pager is at."""
        self._follows_links = tab.relay.may_navigate = follows_links
        self._on_page: Counter[tuple[str, ...]] = Counter()
        self._pages: set[int] = set()
        self.rows = self._take(apply(rule, snapshot.page))
        """Those that the last move brought."""

    async def read(self) -> tuple[Page, list[Row]]:
        """Return the page and its new rows, with the links that the rule has only by clicking."""
        if (at := clicked_column(self.rule)) is None:
            return self.snapshot.page, self.rows
        return await with_links(self.tab, self.snapshot, self.rule, self.rows, at)

    async def advance(self) -> bool:
        """Bring more rows into view, or return False at the end. Raises FetchError if stuck."""
        self.tab.relay.trouble = None
        if not self._records():
            return False
        for button in self._controls().more:
            await self.tab.click(button)
            if await self._gained(self._added):
                return True
        if await self._scroll("row") or await self._scroll("bottom"):
            return True
        controls = self._controls()
        way_on = read_ending(self.snapshot.page, None, len(self.rows)).way_on
        is_unpressed = way_on in ("next control", "page numbers") and not any(controls[:2])
        has_later_page = controls.has_later_page or is_unpressed
        for attempt in range(2):
            if self.tab.relay.trouble or not self._controls().next[attempt:]:
                break
            # A grid that draws only the rows in view would show the next page from its middle.
            if await self.tab.scroll(self._records()[-1], "top"):
                await self._gained(self._added, patient=False)
            for control in self._controls().next[attempt:][:1]:
                await self.tab.click(control)
            if await self._gained(self._turned):
                self.number += 1
                return True
            if not self._records():
                break
        if trouble := self.tab.relay.trouble:
            raise FetchError(trouble)
        if has_later_page and self._follows_links:
            raise FetchError(Failure("pager stuck", Message("browser.stuck", page=self.number)))
        return False

    async def _scroll(self, to: Literal["row", "bottom"]) -> bool:
        for _ in range(_MOST_IDLE_SCROLLS if to == "row" else 1):
            records = self._records()
            moved = bool(records) and await self.tab.scroll(records[-1], to)
            # Where a pager goes on, nothing waits for a scroll that moves nothing.
            if not moved and (to == "row" or self._controls().next):
                return False
            if await self._gained(self._added, patient=not self._controls().next):
                return True
        return False

    async def _gained(
        self, new_rows: Callable[[list[Row]], list[Row]], patient: bool = True
    ) -> bool:
        """Look once when the page is calm, and wait for its timers only if that shows nothing."""
        waits: list[Callable[[], Awaitable[None]]] = [lambda: self.tab.settle(timers=False)]
        for wait in waits + [self.tab.settle] * patient:
            await wait()
            self.snapshot = await self.tab.snapshot()
            if rows := new_rows(apply(self.rule, self.snapshot.page)):
                self.rows = rows
                return True
        return False

    def _added(self, rows: list[Row]) -> list[Row]:
        """Return the rows that this page of the list has not shown before."""
        shown, added = Counter[tuple[str, ...]](), []
        for row in rows:
            shown[key := self._key(row)] += 1
            if shown[key] > self._on_page[key]:
                added.append(row)
        self._on_page |= shown
        return added if any(map(self._is_filled, added)) else []

    def _turned(self, rows: list[Row]) -> list[Row]:
        keys = tuple(map(self._key, rows))
        is_known = hash(keys) in self._pages or set(keys) <= self._on_page.keys()
        if is_known or not any(map(self._is_filled, rows)):
            return []
        # Some "next" buttons add their rows below the others.
        if self._on_page.keys() <= set(keys):
            return self._added(rows)
        self._on_page.clear()
        return self._take(rows)

    def _take(self, rows: list[Row]) -> list[Row]:
        self._pages.add(hash(tuple(map(self._key, rows))))
        self._on_page.update(map(self._key, rows))
        return rows

    def _key(self, row: Row) -> tuple[str, ...]:
        """A row whose age ticks is still the same row."""
        return tuple(
            cell for cell, each in zip(row, self.rule.columns, strict=True) if not each.drifts
        )

    def _is_filled(self, row: Row) -> bool:
        """Tell a record from "Loading…" or "No more rows", written where one would be."""
        return len(set(filter(None, row))) > 1 or len(row) == 1

    def _records(self) -> list[LexborNode]:
        return find_records(self.rule, self.snapshot.marked)

    def _controls(self) -> Controls:
        if not (records := self._records()):
            return Controls([], [], False)
        return controls_of(self.snapshot.marked, records, self.number, looks_clickable)
