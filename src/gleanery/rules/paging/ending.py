"""What a page says about where its list ends, and whether HTTP alone can get there."""

from __future__ import annotations

import re
from sys import maxsize
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace
from selectolax.lexbor import LexborNode

from gleanery.pages.embedded_json import is_json, is_wrapped
from gleanery.pages.frames import is_only_a_menu, list_frames
from gleanery.pages.page import Page
from gleanery.pages.text import lines_of
from gleanery.rules.data_pages import is_feed
from gleanery.rules.learning.selectors import children
from gleanery.rules.obstacles import hides_rest, obstacle
from gleanery.rules.paging.controls import CONTROLS, request_of
from gleanery.rules.paging.json_paging import (
    is_cut_at_size,
    is_stored_file,
    is_usual_cap,
    json_has_more,
    states_next,
)
from gleanery.rules.paging.leads import Lead, find_leads
from gleanery.rules.paging.next_page import is_exact, is_scripted, next_request
from gleanery.rules.paging.page_numbers import PAGE_SIZES
from gleanery.rules.paging.pager import (
    control_text,
    counts_pages,
    in_pager,
    last_linked,
    last_number,
)
from gleanery.rules.paging.pager_words import is_disabled, is_load_more, says_next
from gleanery.rules.paging.script_pager import script_pager
from gleanery.rules.paging.totals import (
    largest_number,
    says_too_many,
    stated_cap,
    stated_floor,
    stated_pages,
    stated_total,
    total_of_range,
)
from gleanery.rules.rule import Rule

WayOn = Literal[
    "script shell", "next control", "page numbers", "pager script", "more data", "round number"
]
"""A sign of rows that no request is known for. A browser may reach all but the last two."""

_PAGER_BOX = ", ".join(
    f"[{name}*={word} i]" for name in ("id", "class") for word in ("pag", "fenye")
)
_PAGER_NAME = re.compile(
    r"\S*(?:pager|paging|paginat|fenye|page[-_]?(?:bar|nav|box|div|list|num))\S*|pages?",
    re.IGNORECASE,
)
_CAROUSEL = re.compile(r"carousel|slide|swiper|slick|owl-", re.IGNORECASE)
# How many elements above the records a list's own controls may be. Those further off page a
# carousel, a dialogue or another list.
_REACH = 4
_LONGEST_LINE = 120
_ENDLESS = (
    "[class*=infinite-scroll i], [data-infinite-scroll], [infinite-scroll], [v-infinite-scroll], "
    "[hx-get*='='][hx-trigger*=revealed], [hx-get*='='][hx-trigger*=intersect]"
)
_BOXES = ("div", "ul", "ol", "nav", "p", "span", "td", "section", "center")
_SCRIPT = "script:not([type*=json])"


class Ending(Struct, frozen=True):
    total: int | None = None
    pages: int | None = None
    """How many records and pages the site says that the list has."""
    way_on: WayOn | None = None
    """What still leads on, on a page with no next request."""
    is_scripted: bool = False
    """The next request was worked out from a script, and may be wrong."""
    cap: int | None = None
    """The most records that the site says it shows."""
    floor: int | None = None
    """With no total, a number that it says the records exceed."""
    hinted: int | None = None
    """With no total, the largest number that stands beside the list."""
    last_number: int | None = None
    """The highest in the first page's pager."""
    wants_login: bool = False
    """The rest of the list is offered for a login."""
    leads: tuple[Lead, ...] = ()
    """On a first or a last page, the links that may lead on apart from its pager."""


def read_ending(page: Page, rule: Rule | None, rows: int, *, is_first: bool = True) -> Ending:
    """Read a page on which `rule` found so many rows."""
    total, pages = stated_total(page), stated_pages(page)
    if rule and is_exact(rule.next) and (rule.next.startswith("?") or not is_json(page)):
        return Ending(total, pages)  # The rule says just what leads on.
    said = Ending(total, pages)
    following = next_request(page, rule)
    if is_first and rule and rule.kind == "html":
        beside = _lines_beside(page, rule)
        total = total_of_range(beside, rows) if total is None else total
        said = replace(
            said,
            total=total,
            cap=stated_cap(page, beside),
            floor=None if total else maxsize if says_too_many(beside) else stated_floor(page),
            hinted=None if total else largest_number(beside),
            last_number=last_linked(page, following.url) if following else _last_option(page),
        )
    is_end = is_first or not following
    if is_end and rows and rule and rule.kind == "html" and page.url and not is_wrapped(page):
        around = _around_list(page, rule)
        said = replace(said, leads=find_leads(page, rule, around, rows) if around else ())
    if following:
        return replace(said, is_scripted=not is_json(page) and is_scripted(page))
    if is_json(page) or is_wrapped(page):
        is_unsaid = is_first and total is None and not states_next(page)
        if json_has_more(page) or (is_unsaid and is_cut_at_size(page, rows)):
            return Ending(total, pages, "more data")
        is_whole = pages or (rule and is_exact(rule.next)) or is_feed(page) or is_stored_file(page)
        may_be_capped = is_unsaid and is_usual_cap(rows) and not is_whole
        return Ending(total, pages, "round number" if may_be_capped else None)
    way_on = _way_on(page, rule, rows, pages, is_first=is_first)
    return replace(said, way_on=way_on, wants_login=hides_rest(page))


def _lines_beside(page: Page, rule: Rule) -> list[str]:
    """Return the short lines around a list, less its records, links and filters."""
    around = _around_list(page, rule)
    others = page.tree.css(f"{rule.records}, a, select, label, aside, footer, header, thead")
    lines = lines_of(around, {node.mem_id for node in others}) if around else []
    return [line for line in lines if len(line) <= _LONGEST_LINE]


def _last_option(page: Page) -> int | None:
    """Return the last number of a drop-down list of pages."""
    for select in page.tree.css("select"):
        if in_pager(select) and counts_pages(select):
            return len(select.css("option"))
    return None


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
    has_no_pager = has_more and not (next_request(page, rule) or last_number(page))
    is_stuck = has_no_pager and page.tree.css_first(_SCRIPT)
    return ending.way_on or ("pager script" if is_stuck else None)


def is_shell(page: Page) -> bool:
    """Whether the only list on a page is its menu, beside a place that scripts will fill."""
    found = obstacle(page) if is_only_a_menu(page) else None
    return found is not None and found.kind == "script shell"


def _way_on(
    page: Page, rule: Rule | None, rows: int, pages: int | None, *, is_first: bool
) -> WayOn | None:
    numbers, is_full = last_number(page), rows in PAGE_SIZES
    if numbers and numbers[1] > numbers[0]:
        return "page numbers"
    # Last pages often keep a "next" that looks live. Nor has a pager that HTTP could follow this
    # far any other kind of control in store.
    if not is_first or pages == 1 or (numbers and (numbers[0] > 1 or not is_full)):
        return None
    around = _around_list(page, rule)
    if around and any(_is_live_next(page, node) for node in around.css(CONTROLS)):
        return "next control"
    is_undrawn = around and not numbers and _has_undrawn_pager(page, around, is_full=is_full)
    return "pager script" if script_pager(page) or is_undrawn else None


def _around_list(page: Page, rule: Rule | None) -> LexborNode | None:
    records = page.tree.css(rule.records) if rule and rule.kind == "html" else []
    node, steps = records[-1] if records else page.tree.body, 0
    while node is not None and node.tag != "body" and steps < _REACH:
        parent = node.parent
        # An element that only wraps another takes the search no further.
        steps += parent is None or len([*children(parent)]) > 1
        node = parent
    return node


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


def _has_undrawn_pager(page: Page, around: LexborNode, *, is_full: bool) -> bool:
    if page.tree.css_first(_SCRIPT) is None:
        return False
    for box in around.css(_PAGER_BOX):
        names = f"{box.attrs.get('id') or ''} {box.attrs.get('class') or ''}"
        is_pager = any(map(_PAGER_NAME.fullmatch, names.split())) and not _CAROUSEL.search(names)
        if is_pager and box.tag in _BOXES and box.css_first("a, img") is None:
            scripts = box.css(_SCRIPT)
            is_empty = len(box.text(strip=True)) == sum(len(s.text(strip=True)) for s in scripts)
            if is_empty and (scripts or is_full):
                return True
    return is_full and page.tree.css_first(_ENDLESS) is not None
