"""Reading one page of a list, and explaining one that gives no records."""

from __future__ import annotations

import re
import shlex
from time import time

from msgspec import Struct, field
from msgspec.structs import replace

from gleanery.crawl.orders import Work
from gleanery.crawl.responses import list_page_of
from gleanery.crawl.source_rule import SourceRule
from gleanery.errors import StaleRuleError
from gleanery.fetch.failures import Failure, FetchError
from gleanery.fetch.response import Response
from gleanery.messages import Message
from gleanery.pages.embedded_json import holds_error, is_json, is_wrapped, members, page_data
from gleanery.pages.page import Page
from gleanery.pages.request import Request
from gleanery.pages.urls import is_url, origin, strip_tracking
from gleanery.rules.apply import apply
from gleanery.rules.boilerplate import Boilerplate, boilerplate_of
from gleanery.rules.choose import trusted_rows
from gleanery.rules.obstacles import LOGIN_TITLE, has_gate, is_empty_notice, obstacle, says_empty
from gleanery.rules.paging.ending import Ending, read_ending
from gleanery.rules.paging.next_page import next_request
from gleanery.rules.paging.page_numbers import position
from gleanery.rules.repair.cell_context import heading_key
from gleanery.rules.rule import Row, Rule
from gleanery.store.rules import StoredRule
from gleanery.values.patterns import has_digit

NO_LIST = "no list"

_PAGE_IN_LINK = re.compile(r"[?&](?i:(?:cur|now)?page_?(?:no|num|index)?)=(\d{1,7})(?![^&# ])")
_PAGER_LENGTH = 40
_HOLDERS = {"li": "ul", "tr": "table"}
_LAST_STEP = re.compile(r"[\s>]+[^\s>]+$")


class ListPage(Struct):
    """A page's rows and what follows it, or else the page, for the coordinator to look into."""

    rows: list[Row] = []
    next: Request | None = None
    page: Page | None = None
    unfinished: Failure | None = None
    ending: Ending | None = None
    """Not read for the pages in the middle of a list."""
    at: float = field(default_factory=time)


class ReadList(Work, frozen=True):
    """The fast path: apply a rule that is known to be right."""

    stored: StoredRule | None
    is_trusted: bool = True
    """If not, the page is sent back whole."""
    completes_total: bool = False
    """With this page the stated total will be held, so its words need not be read."""
    base: str = ""
    """What the links in a data response are relative to, if not its own URL."""

    def read(self, response: Response) -> ListPage:
        stored, rule = self.stored, self.stored.rule if self.stored else None
        if not (stored and rule and self.is_trusted):
            return _sent_back(list_page_of(response, rule, self.base), response)
        shared = boilerplate_of(rule, origin(response.url))
        if shared and (found := self._read_without(shared, stored, response)):
            return ListPage(*found, None, response.unfinished)
        page = list_page_of(response, rule, self.base)
        if rows := trusted_rows(stored, page):
            following = next_request(page, rule)
            if following and rule.kind == "html" and not is_wrapped(page):
                shared.see(
                    response.body,
                    page.encoding,
                    lambda: self._read_without(shared, stored, response) == (rows, following),
                )
            if following or not (has_gate(page) or is_empty_notice(rows[0])):
                is_settled = following or self.completes_total
                ending = None if is_settled else read_ending(page, rule, len(rows), is_first=False)
                return ListPage(rows, following, None, response.unfinished, ending)
        return _sent_back(page, response)

    def _read_without(
        self, shared: Boilerplate, stored: StoredRule, response: Response
    ) -> tuple[list[Row], Request] | None:
        """Read a page less its boilerplate. Any doubt, and a list's end, call for all of it."""
        response = replace(response, body=shared.removed_from(response.body))
        page = list_page_of(response, stored.rule, self.base)
        rows = page.encoding == shared.encoding and trusted_rows(stored, page, is_whole=False)
        following = rows and next_request(page, stored.rule)
        return (rows, following) if rows and following else None


def _sent_back(page: Page, response: Response) -> ListPage:
    return ListPage(page=page.with_text(page.text), unfinished=response.unfinished)


def refuse_gate(stored: StoredRule | None, page: Page) -> None:
    """Raise FetchError for a login or CAPTCHA page, even if its menu would pass for the list."""
    if stored and stored.baseline:
        known = {value for column in stored.baseline.columns for value in column.values}
        is_suspect = not any(known.intersection(row) for row in apply(stored.rule, page))
    else:
        title = page.tree.css_first("title, h1")
        is_suspect = bool(title and LOGIN_TITLE.search(title.text().lower()))
    if is_suspect and not next_request(page, stored.rule if stored else None):
        _refuse_obstacle(page)


def shows_empty_notice(stored: StoredRule | None, page: Page) -> bool:
    rows = apply(stored.rule, page) if stored else []
    return len(rows) == 1 and is_empty_notice(rows[0])


def without_page_number(rows: list[Row], url: str, depth: int) -> list[Row]:
    """Take the list's page out of its links, or each record would be new when it moves along."""
    if not _PAGE_IN_LINK.search(" ".join(rows[0])):
        return rows
    here = position(url)
    number = here.number if here.counter == "page" else depth + 1
    return [[_without_page(cell, number) for cell in row] for row in rows]


def _without_page(cell: str, number: int) -> str:
    found = _PAGE_IN_LINK.search(cell) if is_url(cell) else None
    if not found or int(found[1]) != number:
        return cell
    before, after = cell[: found.start()], cell[found.end() :]
    rest = before + (f"?{after[1:]}" if "?" not in before and after[:1] == "&" else after)
    # With no other number in the URL, this one is what names the record.
    return rest if has_digit(rest.split("/", 3)[-1]) else cell


def rows_after_all(source_rule: SourceRule, page: Page, *, is_first: bool) -> list[Row]:
    """For a page that the rule could not read: its rows by a repaired rule, or [] if it is empty.

    Anything else raises FetchError, for a broken site must never look like one with no news.
    """
    stored, url = source_rule.stored, shlex.quote(strip_tracking(page.url))
    is_bare = not (stored and apply(stored.rule, page))
    if is_bare:
        _refuse_obstacle(page)
    if stored is None:
        if says_empty(page):
            return []
        raise FetchError(Failure(NO_LIST, Message("lists.no_list", url=url)))
    if stored.baseline is None and is_bare:
        if says_empty(page):
            return []
        message = Message("lists.rule_finds_nothing", selector=stored.rule.records, url=url)
        raise FetchError(Failure("rule finds nothing", message))
    try:
        return source_rule.repair(page)
    except StaleRuleError as error:
        if is_bare and (says_empty(page) or _is_blank(stored.rule, page, is_first=is_first)):
            return []
        _refuse_obstacle(page)
        message = Message("lists.redesigned", cause=error, url=url)
        raise FetchError(Failure("redesigned", message)) from None


def _refuse_obstacle(page: Page) -> None:
    if found := obstacle(page):
        raise FetchError(Failure(found.kind, found.message, retry=found.kind == "maintenance"))


def _is_blank(rule: Rule, page: Page, *, is_first: bool) -> bool:
    """Whether the list is there with no rows, though the page does not say so."""
    if is_wrapped(page):
        return not page.tree.css_first("a, td, li") and not holds_error(page)
    if not is_first and not page.text.strip():
        return True
    if not is_first and is_json(page) and rule.kind == "json":
        # Past their end, many APIs have null in place of an empty array.
        nulls = {pointer for pointer, _, value in members(page_data(page)) if value is None}
        return any(f"{rule.records}/".startswith(f"{null}/") for null in nulls) and not holds_error(
            page
        )
    # A first page that has scripts may now leave its rows to them.
    if rule.kind != "html" or (is_first and page.tree.css_first("script") is not None):
        return False
    if _has_frame_of(rule, page) or _has_only_headings(rule, page):
        return True
    # With no container to go by, a later page may be nothing but its pager.
    text = page.tree.body.text(strip=True) if page.tree.body and not is_first else ""
    links = "".join(link.text(strip=True) for link in page.tree.css("a"))
    return text == links and 0 < len(text) < _PAGER_LENGTH


def _has_only_headings(rule: Rule, page: Page) -> bool:
    headings = {heading_key(column.heading) for column in rule.columns} - {""}
    return bool(headings) and any(
        len(table.css("tr")) == 1
        and headings <= {heading_key(cell.text()) for cell in table.css("th, td")}
        for table in page.tree.css("table")
    )


def _has_frame_of(rule: Rule, page: Page) -> bool:
    """Whether the list's container is there and empty, as on a page past the end."""
    container = _LAST_STEP.sub("", rule.records)
    if container == rule.records:
        container = _HOLDERS.get(rule.records, "")
    if not container or re.search("[(,\\[]", container):
        return False
    node = page.tree.css_first(container)
    return node is not None and node.tag != "body" and not node.text(strip=True)
