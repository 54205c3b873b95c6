"""The agents' side of a list whose pages come by its rule's request."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gleanery.crawl.lists.read import ListPage
from gleanery.crawl.lists.replay import Sending
from gleanery.crawl.orders import FetchOrder, Work
from gleanery.crawl.responses import list_page_of, page_of
from gleanery.fetch.response import Response
from gleanery.pages.embedded_json import is_json
from gleanery.pages.page import Page
from gleanery.pages.request import Request
from gleanery.rules.choose import trusted_rows
from gleanery.rules.paging.ending import Ending
from gleanery.rules.paging.json_paging import is_cut_at_size, is_usual_cap, json_has_more
from gleanery.rules.paging.page_numbers import PAGE_SIZES
from gleanery.rules.paging.totals import stated_pages, stated_total
from gleanery.rules.request_template import RequestTemplate, Variable
from gleanery.store.rules import StoredRule

if TYPE_CHECKING:
    from gleanery.fetch.client import Client


class ReadWhole(Work, frozen=True):
    def read(self, response: Response) -> Page:
        page = page_of(response)
        return page.with_text(page.text)


class ReadRequested(Work, frozen=True):
    stored: StoredRule
    sending: Sending
    index: int
    is_trusted: bool
    """If not, the page is sent back whole."""

    async def fetch(self, client: Client, order: FetchOrder) -> Response:
        request, headers = self.sending.completed(order.request)
        return await client.fetch(request, order.headers | headers, order.permit)

    def read(self, response: Response) -> ListPage:
        page, template = list_page_of(response, self.stored.rule), self.sending.template
        if self.is_trusted and (rows := trusted_rows(self.stored, self.sending.based(page))):
            following, ending = what_follows(template, page, self.index)
            return ListPage(rows, following, ending=ending)
        return ListPage(page=self.sending.based(page.with_text(page.text)))


def may_have_outgrown(
    template: RequestTemplate, page: Page, rows: int, ending: Ending, before: Ending
) -> bool:
    """Whether a list that was learned while it had one page may have more now."""

    def is_short(said: Ending) -> bool:
        return bool(said.way_on) or (said.total or 0) > rows or (said.pages or 0) > 1

    if is_short(ending):
        return not is_short(before)  # Otherwise the browser has looked for a way on already.
    has_ended = ending.total or ending.pages or (is_json(page) and json_has_more(page) is False)
    is_full = not template.paged_by_script and (rows in PAGE_SIZES or is_usual_cap(rows))
    return not has_ended and (is_full or is_cut_at_size(page, rows))


def what_follows(
    template: RequestTemplate, page: Page, index: int
) -> tuple[Request | None, Ending]:
    """Return the next page's request, and what this page says of the whole list."""
    has_more = json_has_more(page) if is_json(page) else None
    following = None if has_more is False else template.for_page(index + 1, page)
    if template.total:
        said = Variable("", selector=template.total).read(page)
        ending = Ending(int(said) if said.isdecimal() else None)
    else:
        # Reading a page's words costs as much as its rows, so only the first page's are read.
        ending = Ending() if index else Ending(stated_total(page), stated_pages(page))
    if has_more and not following:
        return None, Ending(ending.total, ending.pages, "more data")
    return following, ending
