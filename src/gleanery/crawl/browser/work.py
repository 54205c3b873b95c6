"""The kinds of work that need a browser. Playwright is loaded only by the agent that does one."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, ClassVar

from msgspec import Struct

from gleanery.crawl.options import CrawlOptions
from gleanery.crawl.orders import FetchOrder, Work
from gleanery.fetch.response import Response
from gleanery.pages.page import Page
from gleanery.rules.rule import Row, Rule

if TYPE_CHECKING:
    from gleanery.fetch.client import Client


# Two pages show what changes in a request, apart from a first page that is asked for differently.
PAGES_WATCHED = 2


class Learned(Struct):
    """What watching a list taught."""

    page: Page
    """The first page, as it was drawn."""
    rule: Rule | None = None
    notes: list[str] = []
    rows: list[Row] = []
    """Those of the first page, as the rule reads them."""


class Turned(Struct):
    """One more page of a list that is read in the browser."""

    page: Page
    rows: list[Row]
    """Those that are new on the page; none at the list's end."""


class Browsed(Response, frozen=True):
    """The response to work whose result is more than a page."""

    outcome: Learned | Turned | None = None


class BrowserWork(Work, frozen=True):
    in_browser: ClassVar[bool] = True

    options: CrawlOptions
    storage: dict[str, str]
    """The web storage that the user's login left."""

    def read(self, response: Response) -> Any:
        return response.outcome if isinstance(response, Browsed) else None


class Rendered(BrowserWork, frozen=True):
    """Other work, done on a page as its scripts leave it."""

    inner: Work
    unfolds: bool
    """Whether to bring in all the rows that scripts can add to it."""

    async def fetch(self, client: Client, order: FetchOrder) -> Response:
        from gleanery.crawl.browser.reading import whole_page

        return await whole_page(self, client, order)

    def read(self, response: Response) -> Any:
        return self.inner.read(response)


class Watch(BrowserWork, frozen=True):
    """Learn how a list gets its rows."""

    known: Rule | None
    """The rule so far, whose columns are kept if they can be."""
    pages: int = PAGES_WATCHED
    """How many pages after the first to see."""
    may_replay: bool = True

    async def fetch(self, client: Client, order: FetchOrder) -> Response:
        from gleanery.crawl.browser.watching import watch

        return await watch(self, client, order)


class Turn(BrowserWork, frozen=True):
    """Read one page of a list, in the tab that showed the page before it if that is still open."""

    rule: Rule
    index: int
    session: str
    """Names the tab."""

    async def fetch(self, client: Client, order: FetchOrder) -> Response:
        from gleanery.crawl.browser.reading import turn

        return await turn(self, client, order)
