"""Learning by watching: draw a list, turn its pages, and prove a request by replaying it."""

from __future__ import annotations

import logging
from collections.abc import Iterator
from itertools import islice

from msgspec.structs import replace

from gleanery.crawl.browser.live_list import LiveList
from gleanery.crawl.browser.opening import browsed, drawn_list, open_tab, seen_in
from gleanery.crawl.browser.polite import PoliteClient
from gleanery.crawl.browser.probing import labels_follow_numbers
from gleanery.crawl.browser.record_links import (
    CLICKED,
    clicked_column,
    clicked_links,
    stays_on_click,
)
from gleanery.crawl.browser.work import Learned, Watch
from gleanery.crawl.lists.replay import Replay
from gleanery.crawl.orders import FetchOrder
from gleanery.crawl.responses import list_page_of
from gleanery.fetch.access import Access
from gleanery.fetch.browser.relay import Exchange
from gleanery.fetch.browser.tab import Tab
from gleanery.fetch.client import Client
from gleanery.fetch.failures import FetchError
from gleanery.fetch.response import Response
from gleanery.messages import Message
from gleanery.pages.embedded_json import members, page_data
from gleanery.pages.page import Page
from gleanery.pages.request import Request
from gleanery.rules.apply import apply
from gleanery.rules.paging.next_page import next_request
from gleanery.rules.paging.totals import stated_total
from gleanery.rules.request_template import RequestTemplate
from gleanery.rules.rule import Rule
from gleanery.rules.watching.columns import Drawn, taught_rule, with_clicked_link
from gleanery.rules.watching.data_source import DataSource, data_sources, records_of, share_read
from gleanery.rules.watching.origins import Seen
from gleanery.rules.watching.requests import Session, request_templates

# Moves that load nothing, as when a script pages rows that it has, after which none is expected to.
_MOST_LOCAL_MOVES = 5
_MOST_SOURCES, _MOST_TEMPLATES = 3, 4
# A few rows may have moved to the next page since the browser saw them.
_PROOF = 0.8

log = logging.getLogger(__name__)


async def watch(work: Watch, client: Client, order: FetchOrder) -> Response:
    async with client.browser.turns:
        tab = await open_tab(work, client, order)
        if isinstance(tab, Response):
            return tab
        try:
            learned = await _Watcher(work, PoliteClient(client, work.options), order, tab).learn()
            return browsed(tab, learned)
        finally:
            await tab.close()


class _Watcher:
    def __init__(self, work: Watch, client: PoliteClient, order: FetchOrder, tab: Tab) -> None:
        self._work, self._client, self._order, self._tab = work, client, order, tab
        self._has_ended = self._has_paged_itself = self._is_stuck = False
        self._before_search: list[Seen] = []

    async def learn(self) -> Learned:
        tab, known = self._tab, self._work.known
        snapshot, teacher = await drawn_list(tab, known)
        page = Page(snapshot.page.text, snapshot.page.url)
        if teacher is None:
            return Learned(page)
        live = LiveList(tab, snapshot, replace(teacher, request=None, browser=False))
        batches = await self._turn_pages(live)
        start = Exchange(self._order.request, {}, tab.relay.document, True)
        exchanges, at = tab.relay.exchanges, tab.relay.searched_at
        self._before_search = list(seen_in(exchanges[:at], snapshot.page))
        seen = list(seen_in([start, *exchanges[at:]], snapshot.page))
        zones = [await tab.time_zone(), "UTC"]
        # A Chinese site keeps one time, wherever it is read from.
        zones[:0] = ["+08:00"] * any("一" <= sign <= "鿿" for sign in "".join(batches[0][0]))
        if clicked_column(live.rule) is not None:
            return await self._by_clicking(page, live.rule)
        links = await clicked_links(tab, live.rule, batches)
        stays = bool(links) and await stays_on_click(tab, live.rule, links)
        drawn = Drawn(live.rule, snapshot.page, batches, links, zones)
        by_click = None
        for source in islice(data_sources(live.rule, batches, seen), _MOST_SOURCES):
            taught = taught_rule(drawn, source)
            if not taught or not self._shows_all_of(source):
                log.debug("%s holds the rows, but not as they are drawn", source.rule.records)
                continue
            if await labels_follow_numbers(tab, live.rule, taught.rule, source):
                log.debug("The page works a label out from a number")
                break
            notes: list[str] = []
            if taught.omitted:
                notes.append(Message("browser.omitted", names=taught.omitted))
            if taught.lacks_links:
                notes.append(Message("browser.no_links"))
            read = (apply(taught.rule, source.pages[at].page) for at in sorted(source.pages))
            rows = next(filter(None, read))
            if rule := await self._replayed(taught.rule, source, seen, stated_total(page)):
                return Learned(page, rule, notes, rows)
            if links and taught.rule.kind == "json" and source.pages[0] is not seen[0]:
                by_click = by_click or Learned(
                    page, replace(taught.rule, browser=True), notes, rows
                )
        rule = with_clicked_link(live.rule, drawn, [snapshot.page, live.snapshot.page])
        lacks_links = bool(links) and len(rule.columns) == len(live.rule.columns)
        if lacks_links and by_click:
            return by_click
        if lacks_links and stays:
            rule = replace(rule, columns=(*rule.columns, CLICKED), identity=(CLICKED.name,))
            return await self._by_clicking(page, rule)
        notes = [Message("browser.no_links")] if lacks_links else []
        return Learned(page, replace(rule, browser=True), notes, apply(rule, snapshot.page))

    async def _by_clicking(self, page: Page, rule: Rule) -> Learned:
        await self._tab.load()
        _, rows = await LiveList(self._tab, await self._tab.snapshot(), rule).read()
        return Learned(page, replace(rule, browser=True), [], rows)

    async def _turn_pages(self, live: LiveList) -> list[list[list[str]]]:
        batches, loads, local = [live.rows], 0, 0
        exchanges = self._tab.relay.exchanges
        while loads < self._work.pages and local < _MOST_LOCAL_MOVES:
            before = len(exchanges)
            try:
                self._has_ended = not await live.advance()
            except FetchError as error:
                if error.failure.retry:
                    raise
                self._is_stuck = True
                break  # The crawl meets the same refusal, and reports it with the rows so far.
            if self._has_ended:
                break
            batches.append(live.rows)
            loads, local = (loads + 1, 0) if len(exchanges) > before else (loads, local + 1)
        self._has_paged_itself = live.number > 1 and not loads
        # Rows held back here show that a response has more than was drawn from it.
        return batches[:-1] if local == _MOST_LOCAL_MOVES else batches

    def _shows_all_of(self, source: DataSource) -> bool:
        """A script may filter what it is sent, and then the response is not the list."""
        whole = sorted(source.pages)[: None if self._has_ended else -1]
        counts = {at: len(records_of(source.rule, source.pages[at].page)) for at in whole}
        shown = 0
        for at, count in counts.items():
            # Some lists load more by asking for all their rows again, and a few more.
            shown += len(source.drawn[at])
            if count > shown:
                return False
        return True

    async def _replayed(
        self, rule: Rule, source: DataSource, seen: list[Seen], stated: int | None
    ) -> Rule | None:
        """Return the rule with the first request that gives the drawn rows without the browser."""
        pages = source.pages
        if pages[0] is seen[0] and apply(rule, seen[0].page):
            following = next_request(seen[0].page, rule)
            if following == (pages[1].request if 1 in pages else None) and (
                following or self._has_ended
            ):
                return rule
        templates = self._templates(source, seen, stated) if self._work.may_replay else ()
        for template in islice(templates, _MOST_TEMPLATES):
            try:
                if await self._proves(template, rule, source):
                    return replace(rule, request=template, next="")
            except FetchError as error:
                if error.failure.retry:
                    raise
            log.debug("Replaying %s %s did not give the drawn rows", template.method, template.url)
        return None

    def _templates(
        self, source: DataSource, seen: list[Seen], stated: int | None
    ) -> Iterator[RequestTemplate]:
        last = source.pages[max(source.pages)]
        first = min(
            (seen.index(each) for each in source.pages.values() if each is not seen[0]), default=1
        )
        files = self._tab.relay.files.values()
        scripts = "".join(file.body.decode(errors="replace") for file in files)
        has_login = bool(self._work.storage or self._order.headers.keys() - {"Referer"})
        earlier = [*self._before_search, *seen[1:first]]
        session = Session(seen[0], earlier, scripts, self._work.storage, has_login)
        size = max(len(records_of(source.rule, each.page)) for each in source.pages.values())
        totals = (path for path, _, value in members(page_data(last.page)) if value == str(stated))
        total = next(totals, "")
        for template in request_templates(source.pages, session, source.rule.records, size):
            holds_all = self._has_ended or (stated or stated_total(last.page) or size) == size
            if template.paging or (holds_all and (self._has_ended or len(source.pairs) < size)):
                is_local = self._has_paged_itself and not template.paging
                yield replace(template, total=total, paged_by_script=is_local)

    async def _proves(self, template: RequestTemplate, rule: Rule, source: DataSource) -> bool:
        """Replay the first two pages as a later run would, with none of the browser's cookies."""
        start = self._order.request
        access = Access([start.url], self._order.headers)
        replay = Replay(template, start, access, self._work.storage)
        for at, request in enumerate(replay.preparations):
            replay.prepare(at, await self._fetch(request, {}, access))
        page = None
        for index in sorted(source.pages)[:2]:
            if not (wanted := template.for_page(index, page)):
                return False
            sending = replay.sending()
            page = sending.based(await self._fetch(*sending.completed(wanted), access, source.rule))
            rows = apply(rule, page)
            if share_read(source.drawn[index], rows) < _PROOF:
                return False
            # A frame's links are relative to it, and a replay takes them from the start page.
            if self._tab.frame and rows != apply(
                rule, Page(page.text, source.pages[index].page.base)
            ):
                return False
        if self._is_stuck and len(source.pages) == 1 and (guess := template.for_page(1, page)):
            # A second page is known to exist, so a guess that brings none is wrong.
            sending = replay.sending()
            rows = apply(
                rule,
                sending.based(await self._fetch(*sending.completed(guess), access, source.rule)),
            )
            return bool(rows) and share_read(source.drawn[0], rows) < _PROOF
        return True

    async def _fetch(
        self, request: Request, headers: dict[str, str], access: Access, rule: Rule | None = None
    ) -> Page:
        sent = headers | access.headers_for(request.url)
        response = await self._client.fetch(request, sent, self._order.permit)
        access.remember(request.url, response.cookies)
        # A refusal only disproves the request, and is never tried again.
        return list_page_of(response, rule) if response.status == 200 else Page("", request.url)
