"""The agents' side of a site or topic crawl: a page's text, its links and its list."""

from __future__ import annotations

from time import time

from msgspec import Struct, field

from gleanery.crawl.orders import Work
from gleanery.crawl.responses import NOT_A_PAGE, page_of
from gleanery.crawl.site import traps
from gleanery.crawl.site.list_discovery import FoundList, Merit, Templates, find_list
from gleanery.fetch.failures import Failure, FetchError
from gleanery.fetch.response import Response
from gleanery.messages import Message
from gleanery.pages.blocks import Layout
from gleanery.pages.links import Link, links
from gleanery.pages.main_content import Content, content_of
from gleanery.pages.main_text import main_text
from gleanery.pages.page import Page
from gleanery.rules.details.read import DetailPage
from gleanery.rules.details.record_pages import is_article, obstacle_on
from gleanery.rules.obstacles import LOGIN_TITLE, Obstacle

_NOTICE_LINKS, _NOTICE_LINES = 3, 8
"""A login or block notice is short and has few links, unlike an article that mentions one."""


class SitePage(Struct):
    """What was read from one page."""

    title: str
    text: str
    marked: dict[int, str]
    links: list[Link]
    content_hash: int
    is_calendar: bool
    listing: FoundList | None = None
    obstacle: Obstacle | None = None
    whole_text: str | None = None
    """The text to keep if the page turns out to be a list. None if it is plainly an article."""
    at: float = field(default_factory=time)


class ReadPage(Work, frozen=True):
    templates: Templates

    def read(self, response: Response) -> SitePage:
        page, _, read = open_page(response)
        add_list(page, read, self.templates)
        return read


def open_page(response: Response) -> tuple[Page, Content, SitePage]:
    media = response.headers.get("content-type", "html").lower()
    if "html" not in media and "text/plain" not in media:
        message = Message("crawl.not_a_page", media=media.partition(";")[0])
        raise FetchError(Failure(NOT_A_PAGE, message))
    page = page_of(response)
    main = main_text(layout := Layout(page))
    said = content_of(layout, main)
    content_hash = traps.content_hash(page.url, f"{said.title}\n{said.text}")
    read = SitePage(said.title, said.main_text, said.marked, links(page, said), *content_hash)
    read.whole_text = None if is_article(layout, main) else said.text
    is_bare = len(read.links) < _NOTICE_LINKS and said.text.count("\n") < _NOTICE_LINES
    # Many sites have a login box on every page, so the title has to say it too.
    if is_bare or LOGIN_TITLE.search(said.title.lower()):
        read.obstacle = obstacle_on(DetailPage(page))
    return page, said, read


def add_list(page: Page, read: SitePage, templates: Templates, merit: Merit | None = None) -> None:
    whole, read.whole_text = read.whole_text, None
    if whole is None or read.is_calendar:
        return
    if found := find_list(page, len(whole), templates, merit):
        read.listing, read.obstacle, read.text = found, None, whole
