"""Paging by a parameter whose name says nothing, which is found by trying the likely ones.

In a rule, `next = "?pi"` adds 1 to the parameter `pi`, and `next = "?skip+rows"` the number of rows
on the page. Where the first request lacks it, it counts from 1, or as in `"?page=0"`.
"""

from __future__ import annotations

import re

from gleanery.pages.embedded_json import is_json, is_wrapped
from gleanery.pages.page import Page
from gleanery.pages.request import Request
from gleanery.rules.paging.json_paging import echoed_page, json_has_more, states_next
from gleanery.rules.paging.page_numbers import OFFSET_NAME, PAGE_NAME, PAGE_SIZES, position
from gleanery.rules.paging.parameters import parameters, with_value

COUNTER = re.compile(r"\?(?P<name>.+?)(?:=(?P<first>\d{1,6}))?(?P<by_rows>\+rows)?")

# With no total to compare, other rows may be another category's, so the name has to suggest a page.
_HINT = re.compile(r"p[a-z]{0,2}|.*(?:pag|idx|index|cur|off|start|begin).*|n|no|num", re.IGNORECASE)
_USUAL_PAGES = ("page", "pageNo", "pageNum", "pageIndex", "current", "currentPage", "p")
_USUAL_OFFSETS = ("offset", "start", "skip")
_OFTEN_FROM_ZERO = ("page", "pageIndex")
_MOST_TRIED = 16


def by_counter(page: Page, counter: str, rows: int) -> Request | None:
    """Return the request that a rule's counter gives after a page of so many rows."""
    if not rows or not (parts := COUNTER.fullmatch(counter)):
        return None
    name, by_rows = parts["name"], bool(parts["by_rows"])
    field = parameters(page.request).get(name)
    first = parts["first"] or ("0" if by_rows else "1")
    number = int(field.value if field and field.value.isdecimal() else first)
    return with_value(page.request, name, str(number + (rows if by_rows else 1)))


def counters_to_try(page: Page, rows: int, has_more: bool, following: Request | None) -> list[str]:
    """Return the counters that may lead on from a first page, the likeliest first.

    `has_more` is whether it states more rows or pages than it has, and `following` the request
    that was found without trying. There are none to try where that one can be trusted.
    """
    sent = {name: field.value for name, field in parameters(page.request).items()}
    is_data = is_json(page) or is_wrapped(page)
    is_guess = following and is_data and parameters(following).keys() - sent.keys()
    if (following and not is_guess) or (is_data and states_next(page)):
        return []
    has_more = has_more or bool(is_data and json_has_more(page))
    if not (has_more or rows in PAGE_SIZES or str(rows) in sent.values() or is_guess):
        return []
    counters = []
    for name in sorted(sent, key=lambda name: not _HINT.fullmatch(name)):
        is_named = PAGE_NAME.fullmatch(name) or OFFSET_NAME.fullmatch(name)
        is_likely = is_named or (is_data and (has_more or _HINT.fullmatch(name)))
        if sent[name] in ("0", "1") and is_likely:
            counters += [f"?{name}"] * (not OFFSET_NAME.fullmatch(name))
            counters += [f"?{name}+rows"] * (not PAGE_NAME.fullmatch(name))
    if is_data and (has_more or is_guess) and position(page.url).counter != "page":
        echoed, number = echoed_page(page)
        for name in dict.fromkeys([*filter(None, [echoed]), *_USUAL_PAGES]):
            is_zero = number == 0 or (number is None and name in _OFTEN_FROM_ZERO)
            counters += ([f"?{name}=0"] * is_zero + [f"?{name}"] * (number != 0)) * (
                name not in sent
            )
        counters += [f"?{name}+rows" for name in _USUAL_OFFSETS if name not in sent]
    return counters[:_MOST_TRIED]
