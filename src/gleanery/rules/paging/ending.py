"""What a page says about where its list ends, and whether HTTP alone can get there."""

from __future__ import annotations

import re
from typing import Literal

from msgspec import Struct
from selectolax.lexbor import LexborNode

from gleanery.pages.embedded_json import is_json, is_wrapped
from gleanery.pages.frames import is_only_a_menu, list_frames
from gleanery.pages.page import Page
from gleanery.rules.obstacles import obstacle
from gleanery.rules.paging.controls import CONTROLS, request_of
from gleanery.rules.paging.json_paging import json_has_more
from gleanery.rules.paging.next_page import is_exact, is_scripted, next_request
from gleanery.rules.paging.page_numbers import PAGE_SIZES
from gleanery.rules.paging.pager import control_text, in_pager, last_number
from gleanery.rules.paging.pager_words import is_disabled, is_load_more, says_next
from gleanery.rules.paging.script_pager import script_pager
from gleanery.rules.paging.totals import stated_pages, stated_total
from gleanery.rules.rule import Rule

WayOn = Literal["script shell", "next control", "page numbers", "pager script", "more data"]
"""A sign of rows that no request is known for. A browser may reach all but `more data`."""

_PAGER_BOX = ", ".join(
    f"[{name}*={word} i]" for name in ("id", "class") for word in ("pag", "fenye")
)
_PAGER_NAME = re.compile(
    r"(?i)pager|paging|paginat|fenye|page[-_]?(?:bar|nav|box|div|list|num)|\bpages?\b"
)
_ENDLESS = (
    "[class*=infinite-scroll i], [data-infinite-scroll], [infinite-scroll], [v-infinite-scroll]"
)
_SCRIPT = "script:not([type*=json])"


class Ending(Struct, frozen=True):
    total: int | None = None
    pages: int | None = None
    """How many records and pages the site says that the list has."""
    way_on: WayOn | None = None
    """What still leads on, on a page with no next request."""
    is_scripted: bool = False
    """The next request was worked out from a script, and may be wrong."""


def read_ending(page: Page, rule: Rule | None, rows: int, *, is_first: bool = True) -> Ending:
    """Read a page on which `rule` found so many rows."""
    total, pages = stated_total(page), stated_pages(page)
    if rule and is_exact(rule.next) and (rule.next.startswith("?") or not is_json(page)):
        return Ending(total, pages)  # The rule says just what leads on.
    if next_request(page, rule):
        return Ending(total, pages, is_scripted=not is_json(page) and is_scripted(page))
    if is_json(page) or is_wrapped(page):
        return Ending(total, pages, "more data" if json_has_more(page) else None)
    return Ending(total, pages, _way_on(page, rows, pages, is_first=is_first))


def needs_browser(page: Page, rule: Rule | None, rows: int) -> WayOn | None:
    """Return why a list's first page, as the server sent it, needs a browser, if it does."""
    if is_json(page) or is_wrapped(page):
        return None
    if page.tree.css_first(_SCRIPT) is not None and not list_frames(page):
        found = None if rows else obstacle(page)
        if found.kind == "script shell" if found else not rows or is_shell(page):
            return "script shell"
    ending = read_ending(page, rule, rows)
    if not rows or (ending.total is not None and rows >= ending.total) or ending.pages == 1:
        return None
    has_more = ending.total is not None or ending.pages is not None
    is_stuck = has_more and not next_request(page, rule) and page.tree.css_first(_SCRIPT)
    return ending.way_on or ("pager script" if is_stuck else None)


def is_shell(page: Page) -> bool:
    """Whether the only list on a page is its menu, beside a place that scripts will fill."""
    found = obstacle(page) if is_only_a_menu(page) else None
    return found is not None and found.kind == "script shell"


def _way_on(page: Page, rows: int, pages: int | None, *, is_first: bool) -> WayOn | None:
    if numbers := last_number(page):
        # Last pages often keep a "next" that looks live, so the numbers decide.
        return "page numbers" if numbers[1] > numbers[0] else None
    # A pager that HTTP has followed this far has no other kind of control in store.
    if not is_first or pages == 1:
        return None
    if any(_is_live_next(page, node) for node in page.tree.css(CONTROLS)):
        return "next control"
    return "pager script" if script_pager(page) or _has_undrawn_pager(page, rows) else None


def _is_live_next(page: Page, node: LexborNode) -> bool:
    text = control_text(node)
    is_next = is_load_more(text) or says_next(node, text, in_pager=in_pager(node))
    if not is_next or is_disabled(node) or request_of(page, node):
        return False
    attributes = node.attributes
    is_inert = node.tag == "a" and not attributes.keys() - {"class", "title"}
    can_run = "onclick" in attributes or page.tree.css_first(_SCRIPT) is not None
    is_hidden = "hidden" in attributes or "none" in (attributes.get("style") or "")
    return can_run and not is_inert and not is_hidden


def _has_undrawn_pager(page: Page, rows: int) -> bool:
    if page.tree.css_first(_SCRIPT) is None:
        return False
    is_full = rows in PAGE_SIZES
    for box in page.tree.css(_PAGER_BOX):
        names = f"{box.attrs.get('id') or ''} {box.attrs.get('class') or ''}"
        if _PAGER_NAME.search(names) and box.tag not in ("a", "input", "script", "body", "html"):
            scripts = box.css(_SCRIPT)
            is_empty = len(box.text(strip=True)) == sum(len(s.text(strip=True)) for s in scripts)
            if is_empty and (scripts or is_full):
                return True
    return is_full and page.tree.css_first(_ENDLESS) is not None
