"""The agents' side of a walk: a page's text, its links and its list."""

from __future__ import annotations

from collections.abc import Callable
from time import time

from msgspec import Struct, field

from gleanery.crawl.answers import NOT_A_PAGE, page_of
from gleanery.crawl.tasks import Work
from gleanery.crawl.templates import trusted_rows
from gleanery.crawl.walk import traps
from gleanery.fetch.failures import Failure, FetchError
from gleanery.fetch.response import Response
from gleanery.pages.content import Content, content
from gleanery.pages.links import Link, links
from gleanery.pages.page import Page
from gleanery.pages.request import Request
from gleanery.rules.apply import apply
from gleanery.rules.learn import offers
from gleanery.rules.obstacles import Obstacle, obstacle
from gleanery.rules.paging import next_request
from gleanery.rules.rule import Row, Rule
from gleanery.store.rules import StoredRule

Templates = dict[int, StoredRule]
"""The rules of the lists met so far on a site, by their sources."""

_MAIN_SHARE = 0.5
"""A known list that holds this much of a page's text is its main one, with no need to learn."""
_NOTICE_LINKS = 3
"""A notice that stands in for a page leads nowhere much; a page about one has its site's menu."""


class Listing(Struct):
    """A page's list: rows of a known template, or the page and a rule for a new one."""

    rows: list[Row]
    next: Request | None
    source: int | None = None
    new: tuple[Rule, Page] | None = None


class Walked(Struct):
    """What was read from one page."""

    title: str
    text: str
    marked: dict[int, str]
    links: list[Link]
    gist: int
    is_calendar: bool
    listing: Listing | None = None
    obstacle: Obstacle | None = None
    at: float = field(default_factory=time)


class ReadPage(Work, frozen=True):
    templates: Templates

    def read(self, response: Response) -> Walked:
        page, _, walked = open_page(response)
        find_list(page, walked, self.templates)
        return walked


def open_page(response: Response) -> tuple[Page, Content, Walked]:
    media = response.headers.get("content-type", "html").lower()
    if "html" not in media and "text/plain" not in media:
        message = "The address gives a file, not a web page. Give the address of a page."
        raise FetchError(Failure(NOT_A_PAGE, message))
    page = page_of(response)
    said = content(page)
    gist = traps.gist(page.url, f"{said.title}\n{said.text}")
    walked = Walked(said.title, said.text, said.marked, links(page, said), *gist)
    if len(walked.links) < _NOTICE_LINKS or page.tree.css_first("input[type=password i]"):
        walked.obstacle = obstacle(page)
    return page, said, walked


def find_list(
    page: Page,
    walked: Walked,
    templates: Templates,
    merit: Callable[[list[Row]], float] | None = None,
) -> None:
    """Give a page its main list or, with `merit`, the one of its lists that has the most."""
    if walked.is_calendar:
        return
    fitting = [
        (source, stored.rule, rows)
        for source, stored in templates.items()
        if (rows := trusted_rows(stored, page))
    ]
    known = max(fitting, key=lambda fit: _size(fit[2]), default=None)
    is_plain = known and not merit and _size(known[2]) >= _MAIN_SHARE * len(walked.text)
    if not is_plain and (learned := _learn(page, merit)):
        rule, rows = learned
        known = next((fit for fit in fitting if _is_same_list(fit[1], fit[2], rule, rows)), None)
        if not known:
            unparsed = Page(page.text, page.url, page.encoding)
            walked.listing = Listing(rows, next_request(page, rule), new=(rule, unparsed))
    if known:
        walked.listing = Listing(known[2], next_request(page, known[1]), known[0])
    if walked.listing:
        walked.obstacle = None


def _learn(page: Page, merit: Callable[[list[Row]], float] | None) -> tuple[Rule, list[Row]] | None:
    rules = offers(page)
    if not (main := next(rules)):
        return None
    if not merit:
        return main, apply(main, page)
    lists = [(rule, apply(rule, page)) for rule in (main, *rules) if rule]
    return max(lists, key=lambda found: merit(found[1]))


def _is_same_list(old: Rule, old_rows: list[Row], new: Rule, new_rows: list[Row]) -> bool:
    """Two pages of one template may be learned with other selectors, yet read alike."""
    if len(old_rows) != len(new_rows):
        return False
    cells = {cell for row in new_rows for cell in row if cell}
    shared = cells.intersection(cell for row in old_rows for cell in row)
    return old.records == new.records or 2 * len(shared) > len(cells)


def _size(rows: list[Row]) -> int:
    return sum(len(cell) + 1 for row in rows for cell in row if not cell.startswith("http"))
