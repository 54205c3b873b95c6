"""Reading in the browser what no request can be replayed for."""

from __future__ import annotations

from dataclasses import dataclass
from time import monotonic
from weakref import WeakKeyDictionary

from msgspec.structs import replace

from gleanery.crawl.browser.live_list import LiveList
from gleanery.crawl.browser.opening import browsed, drawn_list, open_tab, seen_in
from gleanery.crawl.browser.work import Rendered, Turn, Turned
from gleanery.crawl.orders import FetchOrder
from gleanery.fetch.browser.tab import DomSnapshot, Tab
from gleanery.fetch.client import Client
from gleanery.fetch.failures import Failure, FetchError, failed
from gleanery.fetch.guard import endpoint
from gleanery.fetch.limits import Limits
from gleanery.fetch.response import Response
from gleanery.messages import Message
from gleanery.pages.page import Page
from gleanery.rules.apply import apply, find_records
from gleanery.rules.learning.learn import offers
from gleanery.rules.rule import Rule
from gleanery.rules.watching.data_source import share_read

# Past this many lists open between their pages, the oldest tab is closed, and reopened at need.
_MOST_OPEN = 8
_ROWS = "\ue000rows\ue000"


@dataclass
class _OpenList:
    live: LiveList
    index: int = 0
    data: Page | None = None
    """For a rule that reads responses, the one behind the rows in view."""


_open: WeakKeyDictionary[Client, dict[str, _OpenList]] = WeakKeyDictionary()


async def turn(work: Turn, client: Client, order: FetchOrder) -> Response:
    """Return the page `work.index` of a list, pressing on to it from wherever its tab is."""
    kept = _open.setdefault(client, {})
    async with client.browser.turns:
        current = kept.pop(work.session, None)
        if current and (
            current.index >= work.index or not _reads_alike(current.live.rule, work.rule)
        ):
            await current.live.tab.close()
            current = None
        tab = current.live.tab if current else await open_tab(work, client, order)
        if isinstance(tab, Response):
            return tab
        try:
            if current is None:
                snapshot, rule = await drawn_list(tab, work.rule)
                if rule is None:
                    return browsed(tab, Turned(snapshot.page, []))
                current = _OpenList(LiveList(tab, snapshot, rule))
                _find_data(current, work.rule)
            while current.index < work.index:
                if not await current.live.advance():
                    return browsed(tab, Turned(current.live.snapshot.page, []))
                current.index += _find_data(current, work.rule)
            kept[work.session] = current
            if current.data:
                page, rows = current.data, apply(work.rule, current.data)
            else:
                page, rows = await current.live.read()
            return browsed(tab, Turned(Page(page.text, page.base), rows))
        finally:
            if work.session not in kept:
                await tab.close()
            if len(kept) > _MOST_OPEN:
                await kept.pop(next(iter(kept))).live.tab.close()


def _reads_alike(drawn: Rule, rule: Rule) -> bool:
    return rule.kind == "json" or (drawn.records, drawn.columns) == (rule.records, rule.columns)


def _find_data(current: _OpenList, rule: Rule) -> bool:
    """Find the response behind the rows in view. Return False if it is the one found before."""
    live, relay = current.live, current.live.tab.relay
    exchanges, relay.exchanges = relay.exchanges, []
    if rule.kind != "json":
        return True
    pages = [seen.page for seen in seen_in(exchanges, live.snapshot.page)]
    before = current.data
    for page in [*reversed(pages), *filter(None, [before])]:
        if share_read(live.rows, apply(rule, page)) == 1:
            current.data = page
            return page is not before
    raise FetchError(Failure("request changed", Message("browser.data_not_found")))


async def whole_page(work: Rendered, client: Client, order: FetchOrder) -> Response:
    """Return a page as its scripts leave it, or a redirect if they lead elsewhere."""
    async with client.browser.turns:
        tab = await open_tab(work, client, order, navigates=False)
        if isinstance(tab, Response):
            return tab
        try:
            relay = tab.relay
            if relay.leads_to:
                moved = {"location": relay.leads_to}
                return replace(relay.document, status=302, headers=moved, cookies=relay.cookies)
            snapshot = await tab.snapshot()
            markup, unfinished = snapshot.page.text, None
            if work.unfolds:
                markup, unfinished = await _with_all_rows(tab, snapshot, client.limits)
        finally:
            await tab.close()
    # No ETag is passed on: an unchanged shell says nothing about the list that it loads.
    kind = {"content-type": "text/html; charset=utf-8"}
    body = markup.encode()
    return replace(
        relay.document, headers=kind, cookies=relay.cookies, body=body, unfinished=unfinished
    )


async def _with_all_rows(
    tab: Tab, snapshot: DomSnapshot, limits: Limits
) -> tuple[str, Failure | None]:
    """Return the page with every row that scripts could bring, and why there may be more."""
    rule = next(offers(snapshot.page))
    if not rule or rule.kind != "html" or rule.siblings:
        return snapshot.page.text, None
    live = LiveList(tab, snapshot, rule, follows_links=False)
    records: dict[tuple[int, str], str] = {}
    unfinished = None
    deadline = monotonic() + limits.unfolding
    try:
        for loads in range(limits.loads + 1):
            for node in find_records(rule, live.snapshot.page):
                records.setdefault((live.number, node.text()), node.html or "")
            if loads == limits.loads or monotonic() > deadline:
                spent = Message("browser.loads", count=loads)
                raise failed("list too long", str(endpoint(snapshot.page.url)), spent)
            if not await live.advance():
                break
    except FetchError as error:
        unfinished = error.failure
    page = snapshot.page
    first, *others = page.tree.css(rule.records)
    for node in others:
        node.decompose()
    first.replace_with(_ROWS)
    return (page.tree.html or "").replace(_ROWS, "".join(records.values())), unfinished
