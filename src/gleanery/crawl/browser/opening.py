"""Opening a page in a tab, and finding the list that its scripts have drawn."""

from __future__ import annotations

import asyncio
from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from gleanery.crawl.browser.polite import PoliteClient
from gleanery.crawl.browser.searching import search
from gleanery.crawl.browser.work import Browsed, BrowserWork, Learned, Turned
from gleanery.crawl.orders import FetchOrder
from gleanery.crawl.responses import list_page_of, page_of
from gleanery.fetch.browser.chromium import why_no_browser
from gleanery.fetch.browser.relay import Exchange, Relay
from gleanery.fetch.browser.tab import DomSnapshot, Tab
from gleanery.fetch.client import Client
from gleanery.fetch.failures import Failure, FetchError
from gleanery.fetch.response import Response
from gleanery.pages.frames import is_only_a_menu, list_frames
from gleanery.pages.page import Page
from gleanery.pages.text import visible_text
from gleanery.pages.urls import is_url, site_of
from gleanery.rules.apply import apply
from gleanery.rules.featured import offers
from gleanery.rules.obstacles import obstacle
from gleanery.rules.paging.ending import is_shell
from gleanery.rules.rule import Rule
from gleanery.rules.watching.data_source import openings
from gleanery.rules.watching.origins import Seen, cookie_pairs

# A page with no list yet gets this many more seconds: many say "No data" until they load.
_GRACE = 2.0
# With fewer bytes of text than this, what scripts drew is a pager or a row of tabs.
_LEAST_TEXT = 60
# A page with no list of its own is searched this many frames far.
_MOST_FRAMES = 3


async def open_tab(
    work: BrowserWork, client: Client, order: FetchOrder, *, navigates: bool = True
) -> Tab | Response:
    """Return a tab with the order's page loaded, or the response if it is no page to show."""
    # A node has its own browser, or none, and may run as root.
    if why := why_no_browser(work.options.render):
        raise FetchError(Failure("needs a browser", why))
    polite = PoliteClient(client, work.options)
    document = await polite.fetch(order.request, order.headers, order.permit)
    # Chromium would save an attachment instead of showing it.
    is_attached = document.headers.get("content-disposition", "").startswith("attachment")
    is_html = "html" in document.headers.get("content-type", "html").lower()
    if document.status != 200 or is_attached or not is_html:
        return document
    relay = Relay(client.fetch, polite.fetch, document, order.headers, order.permit)
    relay.may_navigate = navigates
    tab = await client.browser.new_tab(relay, work.storage)
    if navigates and work.options.search and work.options.search.form:
        tab.prepare = partial(search, work.options.search.form)
    try:
        await tab.load()
    except BaseException:
        await tab.close()
        raise
    return tab


def browsed(tab: Tab, outcome: Learned | Turned) -> Browsed:
    cookies, tab.relay.cookies = tab.relay.cookies, []
    # No ETag is passed on: an unchanged shell says nothing about the list that it loads.
    return Browsed(tab.relay.document.url, 200, {}, cookies, b"", 0, outcome=outcome)


async def drawn_list(tab: Tab, known: Rule | None) -> tuple[DomSnapshot, Rule | None]:
    """Return the page and the rule for its list. Raises FetchError if its data could not be had."""
    served = page_of(tab.relay.document)
    snapshot = await tab.snapshot()
    rule = _main_list(snapshot.page, served, known)
    if not (rule or tab.relay.trouble or obstacle(snapshot.page)):
        await asyncio.sleep(_GRACE)
        await tab.settle()
        snapshot = await tab.snapshot()
        rule = _main_list(snapshot.page, served, known)
    may_be_framed = not tab.frame and (not rule or is_only_a_menu(snapshot.page))
    frames = list_frames(snapshot.page) if may_be_framed else []
    own = [url for url in frames if site_of(url) == site_of(served.url)]
    for url in own[:_MOST_FRAMES]:
        await tab.enter_frame(url)
        framed, found = await drawn_list(tab, known)
        if found and not is_only_a_menu(framed.page):
            return framed, found
    if own:
        tab.frame = None
        await tab.load()
        snapshot = await tab.snapshot()
    is_undrawn = not rule or (is_shell(served) and _is_in(served, rule, snapshot.page))
    if tab.relay.trouble and is_undrawn:
        raise FetchError(tab.relay.trouble)
    return snapshot, rule


def seen_in(exchanges: list[Exchange], drawn: Page) -> Iterator[Seen]:
    """Yield the exchanges that gave a page or data."""
    for request, headers, response, is_navigation in exchanges:
        with suppress(FetchError):
            if 200 <= response.status < 300 and response.url == request.url:
                page = list_page_of(response)
                page.base = page.base if is_navigation else drawn.base
                pairs = "; ".join(cookie.partition(";")[0] for cookie in response.cookies)
                yield Seen(request, headers, page, cookie_pairs(pairs), is_navigation)


def _main_list(drawn: Page, served: Page, known: Rule | None) -> Rule | None:
    """A list that scripts have drawn outranks a box of links that was in the page all along."""
    if known and known.kind == "html" and apply(known, drawn):
        return known
    main, *others = (rule if rule and rule.kind == "html" else None for rule in offers(drawn))
    if main and not _is_in(served, main, drawn):
        return main
    least = _size(main, drawn) / 2 if main else 0
    scripted = (
        rule
        for rule in filter(None, others)
        if _size(rule, drawn) > max(least, _LEAST_TEXT) and not _is_in(served, rule, drawn)
    )
    return next(scripted, main)


def _size(rule: Rule, page: Page) -> int:
    return sum(len(cell.encode()) for row in apply(rule, page) for cell in row if not is_url(cell))


def _is_in(served: Page, rule: Rule, drawn: Page) -> bool:
    """Whether most rows of a drawn list could be seen in the page as the server sent it."""
    shown, texts = visible_text(served), openings(apply(rule, drawn))
    return 2 * sum(text in shown for text in texts) > len(texts)
