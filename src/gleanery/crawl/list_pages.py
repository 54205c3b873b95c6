"""Reading one page of a list, and explaining one that gives no records."""

from __future__ import annotations

import re
import shlex
from time import time

from msgspec import Struct, field

from gleanery.crawl.answers import page_of
from gleanery.crawl.tasks import Work
from gleanery.crawl.templates import Template, trusted_rows
from gleanery.errors import StaleRuleError
from gleanery.fetch.failures import Failure, FetchError
from gleanery.fetch.response import Response
from gleanery.pages.addresses import without_noise
from gleanery.pages.page import Page
from gleanery.pages.request import Request
from gleanery.rules.apply import apply
from gleanery.rules.obstacles import obstacle, says_empty
from gleanery.rules.paging import next_request
from gleanery.rules.rule import Row, Rule
from gleanery.store.rules import StoredRule

NO_LIST = "no list"

_LAST_STEP = re.compile(r"[\s>]+[^\s>]+$")


class Listed(Struct):
    """A page's rows and what follows it, or else the page, for the coordinator to look into."""

    rows: list[Row] = []
    next: Request | None = None
    page: Page | None = None
    unfinished: Failure | None = None
    at: float = field(default_factory=time)


class ReadList(Work, frozen=True):
    """The fast path: apply a rule that is known to be right."""

    stored: StoredRule | None

    def read(self, response: Response) -> Listed:
        page = page_of(response)
        if self.stored and (rows := trusted_rows(self.stored, page)):
            return Listed(rows, next_request(page, self.stored.rule), None, response.unfinished)
        unparsed = Page(page.text, page.url, page.encoding)
        return Listed(page=unparsed, unfinished=response.unfinished)


def rows_after_all(template: Template, page: Page, *, is_first: bool) -> list[Row]:
    """For a page that the rule could not read: its rows by a repaired rule, or [] if it is empty.

    Anything else raises FetchError, for a broken site must never look like one with no news.
    """
    stored, url = template.stored, shlex.quote(without_noise(page.url))
    is_bare = not (stored and apply(stored.rule, page))
    if is_bare and (found := obstacle(page)):
        raise FetchError(Failure(found.kind, found.message, retry=found.kind == "maintenance"))
    if stored is None:
        advice = f"to read the whole site, run: gleanery crawl --site {url}"
        message = f"No list was found on this page. Give the address of a list or, {advice}"
        if says_empty(page):
            return []
        raise FetchError(Failure(NO_LIST, message))
    look = f"Stored records are untouched. To see what is there now: gleanery extract {url}"
    if stored.sketch is None:
        if says_empty(page):
            return []
        message = f"The rule's selector {stored.rule.records!r} finds no records. {look}"
        raise FetchError(Failure("rule finds nothing", message))
    try:
        return template.repair(page)
    except StaleRuleError as error:
        if is_bare and (says_empty(page) or (not is_first and _has_frame_of(stored.rule, page))):
            return []
        raise FetchError(Failure("redesigned", f"{error} {look}")) from None


def _has_frame_of(rule: Rule, page: Page) -> bool:
    """Whether the list's container is there and empty, as on a page past the end."""
    container = _LAST_STEP.sub("", rule.records)
    if rule.kind != "html" or container == rule.records or re.search("[(,\\[]", container):
        return False
    node = page.tree.css_first(container)
    return node is not None and not node.text(strip=True)
