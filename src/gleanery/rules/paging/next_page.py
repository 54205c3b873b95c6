"""Finding the request for a list's next page.

A rule's `next` is usually a selector. A selector that ends in ` *` names the pager, and the next
control is chosen inside it; that is what gets learned, because the control's own place and class
change from page to page. Any other selector names the control itself, and is obeyed exactly. With
none, the whole page is searched. It may also be a JSON Pointer, or one of the `counters`.
"""

from __future__ import annotations

import re
from functools import lru_cache

from selectolax.lexbor import LexborNode

from gleanery.pages.embedded_json import is_json, is_wrapped
from gleanery.pages.page import Page
from gleanery.pages.request import Request
from gleanery.rules.apply import apply
from gleanery.rules.learning.selectors import lasting_selectors
from gleanery.rules.paging.controls import CONTROLS, is_plain_link, request_of
from gleanery.rules.paging.counters import by_counter
from gleanery.rules.paging.json_paging import header_link, next_batch
from gleanery.rules.paging.page_numbers import is_step, position
from gleanery.rules.paging.pager import NextControl, ancestors, choose_next, is_same_page
from gleanery.rules.paging.pager_words import ENOUGH, is_disabled, word_points
from gleanery.rules.paging.script_pager import script_pager
from gleanery.rules.rule import Rule

_ANY_CONTROL = " *"
_STATE_NAME = re.compile(r"next|nxt|older|right|item|link", re.IGNORECASE)


def next_request(page: Page, rule: Rule | None = None) -> Request | None:
    """Return the request for the page after this one, or None at the end of the list."""
    selector = rule.next if rule else ""
    if rule and selector.startswith("?"):
        # A rule may be shared with a list that has a pager of its own.
        choice = None if is_json(page) else _search(page)
        return choice.request if choice else by_counter(page, selector, len(apply(rule, page)))
    if is_json(page) or selector.startswith("/"):
        return _by_data(page, rule)
    if is_exact(selector):
        return _obey(page, selector)
    pager = page.tree.css_first(selector.removesuffix(_ANY_CONTROL)) if selector else None
    if pager is not None and (request := _next_in(page, pager)):
        return request
    # Before a list is called ended, the whole page is searched: its pager may have changed.
    choice = _search(page)
    if choice:
        return choice.request
    if is_wrapped(page) or (rule and rule.kind == "json"):
        return _by_data(page, rule)
    written = script_pager(page)
    return written.next if written else _header_step(page)


def is_scripted(page: Page) -> bool:
    """Whether the next request is worked out from a script, rather than written in a link."""
    choice = _search(page)
    return not is_plain_link(choice.node) if choice else script_pager(page) is not None


def next_selector(page: Page) -> str:
    """Return the selector for a rule's `next`; "" leaves the search to each page."""
    choice = None if is_json(page) else _search(page)
    for box in ancestors(choice.node) if choice else ():
        named = (each for each in lasting_selectors(box) if not _STATE_NAME.search(each))
        for selector in sorted(named, key=lambda each: "pag" not in each.lower()):
            pager = page.tree.css_first(selector)
            if pager is not None and choice and _next_in(page, pager) == choice.request:
                return selector + _ANY_CONTROL
    return ""


def is_exact(selector: str) -> bool:
    """Tell whether a rule's `next` names the control itself, as only a person's edit does."""
    return bool(selector) and not selector.endswith(_ANY_CONTROL)


# Learning a rule and finding the next page both search the same page.
@lru_cache(maxsize=1)
def _search(page: Page) -> NextControl | None:
    return choose_next(page, page.tree.root) if page.tree.root else None


def _by_data(page: Page, rule: Rule | None) -> Request | None:
    is_markup = rule and rule.kind == "html" and is_wrapped(page)
    request = next_batch(page, rule, len(page.tree.css(rule.records)) if rule and is_markup else 0)
    return request if request and request.key != page.request.key else None


def _header_step(page: Page) -> Request | None:
    request = header_link(page)
    return request if request and is_step(page.url, request.url) else None


def _next_in(page: Page, pager: LexborNode) -> Request | None:
    # On most pages of a list, a link that says "next" or shows the next number also has the next
    # number in its URL. Then nothing needs weighing, which keeps a crawl fast.
    here = position(page.url)
    if here.counter != "none":
        least = ENOUGH - 1 if here.counter == "offset" else 1.0
        following = None if here.counter == "offset" else str(here.number + 1)
        for link in reversed(pager.css("a[href]")):
            text = link.text(strip=True)
            if (text == following or word_points(text) >= least) and not is_disabled(link):
                url = page.resolve(link.attrs.get("href") or "")
                if url and is_step(page.url, url):
                    return Request(url)
    choice = choose_next(page, pager)
    return choice.request if choice else None


def _obey(page: Page, selector: str) -> Request | None:
    for node in page.tree.css(selector):
        control = node if node.tag in ("link", "option") else node.css_first(CONTROLS)
        control = control or next((each for each in ancestors(node) if each.tag == "a"), None)
        request = request_of(page, control) if control and not is_disabled(control) else None
        if request and not is_same_page(page, request):
            return request
    return None
