"""Paging by a parameter whose name is not known, which is found by trying the likely ones.

In a rule, `next = "?pi"` adds 1 to the parameter `pi`, and `next = "?skip+rows"` the number of rows
on the page. Where the first request lacks it, it counts from 1, or as in `"?page=0"`.
`"?after=/meta/cursor"` sets it to the value at that JSON Pointer, or else in the header so named.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import islice, pairwise

from selectolax.lexbor import LexborNode

from gleanery.pages.embedded_json import is_json, is_wrapped
from gleanery.pages.page import Page
from gleanery.pages.request import Request
from gleanery.rules.learning.selectors import upwards
from gleanery.rules.paging.controls import URL_ATTRIBUTES, request_of
from gleanery.rules.paging.json_paging import (
    cursor_pointer,
    echoed_page,
    is_cut_at_size,
    is_usual_cap,
    json_has_more,
    said_values,
    states_next,
    tokens_in,
)
from gleanery.rules.paging.page_numbers import OFFSET_NAME, PAGE_NAME, PAGE_SIZES, position
from gleanery.rules.paging.pager import control_text
from gleanery.rules.paging.pager_words import is_disabled
from gleanery.rules.paging.parameters import parameters, with_value
from gleanery.rules.paging.totals import stated_total
from gleanery.rules.request_template import Variable
from gleanery.rules.rule import Rule

COUNTER = re.compile(
    r"\?(?P<name>.+?)(?:=(?P<first>\d{1,6})|=(?P<pointer>/.*))?(?P<by_rows>\+rows)?"
)

# With no total to compare, other rows may be another category's, so the name has to suggest a page.
_HINT = re.compile(r"p[a-z]{0,2}|.*(?:pag|idx|index|cur|off|start|begin).*|n|no|num", re.IGNORECASE)
# The commonest first: where nothing but a round number of rows suggests more, only those are tried.
_PAGES = ("page", "pageNo", "pageNum", "pageIndex", "current", "currentPage", "p", "pageNumber")
_OFFSETS = ("offset", "start", "skip", "resultOffset", "$offset")
_CURSORS = ("cursor", "after", "starting_after", "next", "pageToken", "since", "from", "max_id")
_OFTEN_FROM_ZERO = ("page", "pageIndex")
_MOST_TRIED, _MOST_TOKENS = 24, 3
_LINKED = ", ".join(f"[{name}*='=']" for name in ("href", *URL_ATTRIBUTES))
# How many elements, from the last record upwards, a list's own controls may follow.
_REACH = 4


def by_counter(page: Page, counter: str, rows: int) -> Request | None:
    """Return the request that a rule's counter gives after a page of so many rows."""
    parts = COUNTER.fullmatch(counter)
    if not (rows and parts) or (is_json(page) and json_has_more(page) is False):
        return None
    name, by_rows = parts["name"], bool(parts["by_rows"])
    if parts["pointer"]:
        cursor = _cursor_at(page, parts["pointer"])
        return with_value(page.request, name, cursor) if cursor not in ("", "0", "-1") else None
    field = parameters(page.request).get(name)
    first = parts["first"] or ("0" if by_rows else "1")
    number = int(field.value if field and field.value.isdecimal() else first)
    return with_value(page.request, name, str(number + (rows if by_rows else 1)))


def _cursor_at(page: Page, pointer: str) -> str:
    return Variable("", selector=pointer).read(page) or page.headers.get(pointer[1:], "")


def step_back(request: Request, counter: str, rows: int) -> Request | None:
    """Return the request for the first page by a counter, given that for the second."""
    parts = COUNTER.fullmatch(counter)
    if not parts or parts["pointer"]:
        return None
    number = int(parameters(request)[parts["name"]].value)
    return with_value(request, parts["name"], str(number - (rows if parts["by_rows"] else 1)))


def counters_to_try(
    page: Page, rule: Rule, rows: int, has_more: bool, following: Request | None
) -> list[str]:
    """Return the counters that may lead on from a first page, the likeliest first.

    `has_more` is whether it states more rows or pages than it has, and `following` the request
    that was found without trying. There are none to try where that one can be trusted.
    """
    sent = {name: field.value for name, field in parameters(page.request).items()}
    is_data = is_json(page) or is_wrapped(page)
    added = [*parameters(following).keys() - sent.keys()] if following and is_data else []
    if (following and not added) or (is_data and states_next(page)):
        return []
    has_more = has_more or bool(added) or bool(is_data and json_has_more(page))
    is_capped = is_data and is_usual_cap(rows)
    is_cut = is_cut_at_size(page, rows)
    is_likely = has_more or is_capped or is_cut
    if not (is_likely or rows in PAGE_SIZES or str(rows) in sent.values()):
        return []
    # A page's count of pages may be another category's too, but hardly its total.
    is_checked = has_more if is_data else stated_total(page) is not None
    # A request that gives a size gives a place too, and here just one value could be it.
    is_sized = is_data and rows in PAGE_SIZES and str(rows) in sent.values()
    is_checked |= is_sized and sum(value in ("0", "1") for value in sent.values()) == 1
    counters = [*_own_numbers(sent, by_hint=is_data or has_more, by_any_name=is_checked)]
    # The page's number stands before its size, as in /list/1/20.
    steps = pairwise(name for name in sent if name.startswith("/") and is_cut and is_data)
    counters += [f"?{a}" for a, b in steps if sent[a] in ("0", "1") and sent[b] == str(rows)]
    if not is_data and rule.kind == "html":
        counters += [f"?{name}" for name in _linked_numbers(page, rule, sent)]
    if is_data and position(page.url).counter != "page":
        cursor = cursor_pointer(page)
        is_opaque = cursor and _cursor_at(page, cursor) not in ("1", "2")
        if cursor[1:] in page.headers:
            words = cursor[1:].removeprefix("x-").split("-")
            added += [words[0] + "".join(map(str.title, words[1:])), "_".join(words), *words]
        counters += [f"?{name}={cursor}" for name in (*added, *_CURSORS) if is_opaque]
        # A token is often asked for again under the name that it came with.
        tokens = {} if cursor else tokens_in(page)
        counters += [f"?{name}={tokens[name]}" for name in islice(tokens, _MOST_TOKENS)]
        counters += _usual_numbers(page, sent, None if is_likely else 1)
        # A response repeats the page that it is, under the name that asks for another.
        said = said_values(page) if stated_total(page) else {}
        counters += [f"?{name}" for name in said if said[name] == "1"]
        if json_has_more(page) and not cursor and rule.kind == "json":
            counters += [f"?{name}={rule.records}/-1/id" for name in _CURSORS]
        elif is_capped and rule.kind == "json":
            # Datasette goes on after a row's key, which is its first column.
            counters.append(f"?_next={rule.records}/-1{rule.columns[0].selector}")
    return [*dict.fromkeys(counters)][:_MOST_TRIED]


def _own_numbers(sent: dict[str, str], *, by_hint: bool, by_any_name: bool) -> Iterator[str]:
    for name in sorted(sent, key=lambda name: not _HINT.fullmatch(name)):
        is_page, is_offset = PAGE_NAME.fullmatch(name), OFFSET_NAME.fullmatch(name)
        is_likely = is_page or is_offset or by_any_name or (by_hint and _HINT.fullmatch(name))
        if is_likely and sent[name] in ("0", "1"):
            yield from [f"?{name}"] * (not is_offset) + [f"?{name}+rows"] * (not is_page)


def _linked_numbers(page: Page, rule: Rule, sent: dict[str, str]) -> Iterator[str]:
    """Yield the parameters that a link sets to 2, changing nothing else, if they may count pages.

    This is for pagers whose words and markup say nothing. Such a link shows the number itself, or
    is the only one of its kind and follows the records. Tabs and filters are neither.
    """
    records = page.tree.css(rule.records)
    near = list(islice(upwards(records[-1]), _REACH)) if records else []
    after = {node.mem_id for one in near for other in _later(one) for node in other.css("*")}
    links: dict[str, dict[str, list[LexborNode]]] = {}
    path = page.url.partition("?")[0]
    for node in page.tree.css(_LINKED):
        request = request_of(page, node)
        if request and request.method == "GET" and request.url.partition("?")[0] == path:
            asked = {name: field.value for name, field in parameters(request).items()}
            if len(changed := asked.items() - sent.items()) == 1 and sent.keys() <= asked.keys():
                name, value = changed.pop()
                links.setdefault(name, {}).setdefault(value, []).append(node)
    for name, by_value in links.items():
        for node in by_value.get("2", ()) if sent.get(name, "1") == "1" else ():
            is_alone = len(by_value) == 1 and node.mem_id in after
            is_two = (text := control_text(node)).isdecimal() and len(text) == 1 and int(text) == 2
            if not is_disabled(node) and (is_alone or is_two):
                yield name


def _later(node: LexborNode) -> Iterator[LexborNode]:
    sibling = node.next
    while sibling is not None:
        if sibling.is_element_node:
            yield sibling
        sibling = sibling.next


def _usual_numbers(page: Page, sent: dict[str, str], most: int | None) -> Iterator[str]:
    echoed, number = echoed_page(page)
    # OData and Socrata put a dollar sign before each of their parameters.
    sign = "$" * any(name.startswith("$") for name in sent)
    pages = [name for name in dict.fromkeys((echoed, *_PAGES[:most])) if name and name not in sent]
    names = dict.fromkeys(sign + name.removeprefix(sign) for name in _OFFSETS[:most])
    offsets = [f"?{name}+rows" for name in names if name not in sent]
    for at, name in enumerate(pages):
        if number == 0 or (number is None and name in _OFTEN_FROM_ZERO):
            yield f"?{name}=0"
        if number != 0:
            yield f"?{name}"
        yield from offsets[at : at + 1]
