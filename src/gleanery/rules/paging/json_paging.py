"""The next request and the stated total of a data response: JSON, or what was turned into it."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from typing import Any

from msgspec.structs import replace

from gleanery.pages.embedded_json import (
    ENVELOPE,
    follow,
    is_json,
    is_wrapped,
    members,
    page_data,
    steps,
)
from gleanery.pages.page import Page
from gleanery.pages.request import Request
from gleanery.pages.urls import is_url, resolve
from gleanery.rules.paging.page_numbers import (
    OFFSET_NAME,
    PAGE_NAME,
    PAGE_SIZES,
    is_step,
    position,
    with_page_number,
)
from gleanery.rules.paging.parameters import parameters, with_value
from gleanery.rules.rule import Rule

# Keys are compared in lower case, without the signs between their words.
_LINK = re.compile(r"(?:odata)?next(?:page)?|.*next.*(?:url|uri|link|href)")
_CURSOR = re.compile(
    r"next(?:page|batch|records?|results?|continuation)?(?:cursor|token|marker|key|maxid)(?:mark)?|(?:end)?cursor|after|scrollid"
    r"|continuation(?:token)?|resumptiontoken|next|bookmark|(?:end|last)(?:key|token)"
)
_CURSOR_NAME = re.compile(r".*(?:cursor|token|marker|after|scrollid|maxid|continuation).*|next")
_MORE = re.compile(
    r"(?:has(?:more|next)|more)(?:page|pages|items|results|data)?|exceededtransferlimit"
    r"|(?:is)?truncated"
)
_LAST = re.compile(r"is(?:last|end)(?:page)?|last|done")
# Keys that are there, and not 0, only while rows are left.
_LEFT = re.compile(r"remaining|last(?:evaluated)?key")
_INNER_KEYS = ("href", "url", "uri", "text")
_FLAGS = {"true": True, "1": True, "false": False, "0": False}
_NONE = (None, False, "", "0", "-1")
_NUMBER = re.compile(r"[0-9]{1,12}")
_SIZE = re.compile(r"(?:page)?size|perpage|limit|rows|maxresults|top|take|length")
# The numbers of rows at which servers cut an answer off.
_CAP = re.compile(r"[125]00|250+|[1-9]0{3,}")
_OFFSET = re.compile(r"offset|skip|start(?:index|at)?")
_TOTAL = re.compile(
    r"total(?:count|num|number|size|items|results|records?|rows?|elements|hits|entries)?"
    r"|(?:record|row|result)s?(?:count|total)|numfound|nbhits|odatacount|count"
    r"|(?:ttl|all|sum|data)(?:rows?|count|num)|itotalrecords|numberofresults|completelistsize"
)
# A name in any language that starts so counts the rows, unless it goes on to say otherwise.
_LIKE_TOTAL = re.compile(
    r"(?:tot|gesamt|anzahl)(?!.*(?:pag|seit|amount|value|valor|price|sum|time|byte|view|ms$)).*"
)
_ROW_TOTAL = re.compile(r"(?:total|full)(?:count|rows|records|results)")
# Beside the size of the whole table, DataTables gives the number of rows that match the search.
_FILTERED = re.compile(r"recordsfiltered|itotaldisplayrecords")
_SAYS_OF_PAGING = re.compile(r"total|count$|pag|next|cursor|contin|more|^link$|range|last-modified")
_HEADER_PREFIX = re.compile(r"^(?:x-)?(?:wp-|pagination-|paging-)?")
_NEXT_HEADER = re.compile(r"(?:.*-)?(?:next|cursor|continuation)(?:-?(?:page|cursor|token|id))*")
_NO_TOTAL = re.compile(r".*(?:code|status|time|took|id|version|year|size|limit|max|ms|ret|errno)")
_TOKEN = re.compile(r"(?=.*[A-Za-z])(?=.*\d)[\w+/=|.~-]+|\d{9,}[\d|.]*")
_LARGEST_TOTAL = 10**7
# RFC 8288. A URL may hold commas and semicolons, and a link several relations.
_HEADER_LINK = re.compile(
    r"""<([^<>]*)>[^<]*?;\s*rel\s*=\s*(?:"([^"]*)"|([\w-]+))""", re.IGNORECASE
)
_PAGES = re.compile(r"(?:total|num|nb|max|last)pages?(?:count|num)?|pages|page(?:count|total)")
_CURRENT = re.compile(r"(?:cur|curr|current)?(?:page|pagina|seite)(?:no|num|number|index)?|current")


def paging_headers(headers: Mapping[str, str]) -> dict[str, str]:
    return {name: value for name, value in headers.items() if _SAYS_OF_PAGING.search(name)}


def _in_headers(page: Page) -> dict[str, Any]:
    """Return what a response's headers say of its list, as if its body had said it."""
    said: dict[str, Any] = {}
    for name, value in page.headers.items():
        if name == "content-range" and not value.startswith("bytes"):
            said["total"] = value.rpartition("/")[2]
        elif value.startswith("{"):
            said |= _facts(page_data(Page(value, page.url)))
        elif name != "link" and not _NEXT_HEADER.fullmatch(name):
            said[_HEADER_PREFIX.sub("", name)] = value
    return said


def _said(page: Page) -> dict[str, Any]:
    data = _data(page)
    return _in_headers(page) | _in_each_row(data) | _facts(data)


def _in_each_row(data: Any) -> dict[str, Any]:
    """A query with a window function repeats its total in every row."""
    for rows in (data, *(value for _, _, value in members(data))):
        if isinstance(rows, list) and len(rows) in PAGE_SIZES and isinstance(rows[0], dict):
            for key in filter(lambda key: _ROW_TOTAL.fullmatch(_plain(key)), rows[0]):
                if all(isinstance(row, dict) and row.get(key) == rows[0][key] for row in rows):
                    return {"total": rows[0][key]}
    return {}


def _next_header(page: Page) -> str:
    """Return the name of a header that holds the next batch's cursor or number."""
    said = (name for name, value in page.headers.items() if value not in (*_NONE, "null"))
    return next(filter(_NEXT_HEADER.fullmatch, said), "")


def header_link(page: Page, relation: str = "next") -> Request | None:
    """Return where the response's `Link` header leads."""
    for href, *relations in _HEADER_LINK.findall(page.headers.get("link", "")):
        if relation in " ".join(relations).lower().split():
            return _at_url(page, href)
    return None


def next_batch(page: Page, rule: Rule | None, rows: int = 0) -> Request | None:
    """Return the request for the next batch: by link, cursor, offset or page number.

    Where the records are markup inside the response, give their number in `rows`.
    """
    data = _data(page)
    if rule and rule.next.startswith("/"):
        path = steps(rule.next)
        return _by_value(page, path[-1], follow(page_data(page), path))
    count = rows or _batch_size(data, rule)
    if rule and not (is_json(page) or is_wrapped(page)):
        # A page's state is full of other things, so only what lies beside the records counts.
        data = follow(data, steps(rule.records)[:-1])
    if is_json(page) and (linked := header_link(page)):
        return linked
    facts = _in_headers(page) | _facts(data)
    if not page.url or _flag(facts, _MORE) is False or _flag(facts, _LAST):
        return None
    pointers = _pointers(facts)
    for key, value in pointers:
        # A filtered feed may have an empty batch in its middle, but then it says so.
        if (count or _flag(facts, _MORE)) and (request := _by_value(page, key, value)):
            return request
    has_ended = any(value in _NONE for _, value in pointers)
    if not count or has_ended or header_link(page, "prev") or header_link(page, "first"):
        return None
    # Under any name, the URL that is one step on is the next.
    links = (_at_url(page, v) for k, v in _scalars(facts).items() if _is_link(k, v) and "?" in v)
    step = next((link for link in links if link and is_step(page.url, link.url)), None)
    return step or _by_counting(page, facts, count)


def json_total(page: Page) -> int | None:
    """Return the number of records that a data response says there are in all."""
    data = _data(page)
    return _total(page, _said(page), _batch_size(data, None))


def json_pages(page: Page) -> int | None:
    """Return the number of batches that a data response says there are."""
    return _pages(_said(page))


def json_has_more(page: Page) -> bool | None:
    """Return what the response says, or None if it does not say."""
    facts = _said(page)
    if (said := _flag(facts, _MORE)) is not None:
        return said
    is_left = any(_LEFT.fullmatch(_plain(k)) and v and v not in _NONE for k, v in facts.items())
    is_left = is_left and _batch_size(_data(page), None) in PAGE_SIZES  # Or it is a quota's.
    return (is_left or _flag(facts, _LAST) is False or bool(_next_header(page))) or None


def states_next(page: Page) -> bool:
    """Whether a response gives the URL of what follows it, or says that nothing does."""
    facts = _said(page)
    is_last = _flag(facts, _MORE) is False or _flag(facts, _LAST)
    has_said = any(_is_link(key, value) or value in _NONE for key, value in _pointers(facts))
    return bool(is_last or has_said or "link" in page.headers)


def cursor_pointer(page: Page) -> str:
    """Return the JSON Pointer of the value that asks for the next batch; "" if there is none.

    A header is named as if it were a key at the top.
    """
    named = [pair for pair in _pointers(_said(page)) if isinstance(pair[1], str)]
    header = _next_header(page)
    found = (
        pointer
        for key, cursor in named[:1]
        for pointer, _, value in members(page_data(page))
        if value == cursor and key in steps(pointer)[-2:]
    )
    return next(found, header and f"/{header}")


def is_cut_at_size(page: Page, rows: int) -> bool:
    """Whether a response has just as many rows as its request allowed."""
    sent = parameters(page.request)
    # A number in the path has no name.
    return any(
        _SIZE.fullmatch(_plain(name)) or (name.startswith("/") and rows in PAGE_SIZES)
        for name in sent
        if sent[name].value == str(rows)
    )


def is_usual_cap(rows: int) -> bool:
    return bool(_CAP.fullmatch(str(rows)))


def is_stored_file(page: Page) -> bool:
    """Whether a response is a file on the server's disk, rather than the answer to a query."""
    return "last-modified" in page.headers and not parameters(page.request)


def echoed_page(page: Page) -> tuple[str, int | None]:
    """Return the key under which a response repeats its page number, and that number."""
    facts = _said(page)
    return _named(facts, _CURRENT) or "", _number(facts, _CURRENT)


def said_values(page: Page) -> dict[str, str]:
    """Return the plain values around a response's records, by name."""
    return _scalars(_said(page))


def tokens_in(page: Page) -> dict[str, str]:
    """Return the JSON Pointer of each value around the records that may be a cursor, by name."""
    return {
        key: pointer
        for pointer, key, value in members(page_data(page))
        if isinstance(value, str)
        and _TOKEN.fullmatch(value)
        and not _NO_TOTAL.fullmatch(_plain(key))
    }


def _data(page: Page) -> Any:
    return page_data(page).get(ENVELOPE) if is_wrapped(page) else page_data(page)


def _pointers(facts: dict[str, Any]) -> list[tuple[str, Any]]:
    """Return the values that name the next batch. A URL comes first: a cursor's name is a guess."""
    found = [
        (
            key,
            next(filter(None, map(value.get, _INNER_KEYS)), None)
            if isinstance(value, dict)
            else value,
        )
        for pattern in (_LINK, _CURSOR)
        for key, value in facts.items()
        if pattern.fullmatch(_plain(key)) and not isinstance(value, list) and value is not True
    ]
    # An offset that is no number is a cursor.
    if isinstance(offset := facts.get("offset"), str) and re.search(
        r"[a-z].*\d|[a-z][A-Z]", offset
    ):
        found.append(("offset", offset))
    # HATEOAS: "links": [{"rel": "next", "href": …}]
    links = facts.get("links") or facts.get("link")
    for link in links if isinstance(links, list) else [links]:
        if isinstance(link, dict) and "next" in (link.get("rel"), link.get("relation")):
            found.append(("next", link.get("href") or link.get("url")))
    return sorted(found, key=lambda pointer: not _is_link(*pointer))


def _is_link(key: str, value: Any) -> bool:
    if not isinstance(value, str) or (re.search("cursor|token", _plain(key)) and not is_url(value)):
        return False
    return is_url(value) or value.startswith("/") or "?" in value


def _at_url(page: Page, href: str) -> Request | None:
    """A search that was posted is posted again, for its next page."""
    url = resolve(page.url, href)
    return replace(page.request, url=url) if url else None


def _plain(key: str) -> str:
    return re.sub(r"^\w+:|[\W_]", "", key).lower()


def _facts(data: Any) -> dict[str, Any]:
    """Return what the response says around its records, the outermost of each name."""
    facts: dict[str, Any] = {}
    for _, key, value in members(data):
        facts.setdefault(key, value)
    return facts


def _batch_size(data: Any, rule: Rule | None) -> int:
    if rule:
        return (
            len(found) if isinstance(found := follow(data, steps(rule.records)), list | dict) else 0
        )
    arrays = [data, *(value for _, _, value in members(data))]
    sizes = (
        len(each) for each in arrays if isinstance(each, list) and each and not _is_plain(each[0])
    )
    return max(sizes, default=0)


def _values(facts: dict[str, Any], name: re.Pattern[str]) -> list[str]:
    return [
        str(facts[key]) for key in facts if name.fullmatch(_plain(key)) and _is_plain(facts[key])
    ]


def _is_plain(value: Any) -> bool:
    return isinstance(value, str | bool)


def _flag(facts: dict[str, Any], name: re.Pattern[str]) -> bool | None:
    return next(
        (_FLAGS[text] for text in map(str.lower, _values(facts, name)) if text in _FLAGS), None
    )


def _number(facts: dict[str, Any], name: re.Pattern[str]) -> int | None:
    return next((int(text) for text in _values(facts, name) if _NUMBER.fullmatch(text)), None)


def _total(page: Page, facts: dict[str, Any], count: int) -> int | None:
    if isinstance(hits := facts.get("total"), dict) and "value" in hits:  # Elasticsearch
        facts = facts | {"total": hits["value"]}
    if _is_jqgrid(facts):
        return int(facts["records"])
    named = {key: value for key, value in facts.items() if key.lower() != "count"}
    for total in (
        _number(facts, _FILTERED),
        _number(named, _TOTAL),
    ):
        if total is not None:
            # Some APIs call the number of pages, or of this batch's rows, their total.
            is_counted = any(map(PAGE_NAME.fullmatch, parameters(page.request)))
            is_batch = total == count and count in PAGE_SIZES and is_counted
            return None if total < count or is_batch else total
    # A bare `count` is as often the size of this batch.
    names = (_TOTAL, _LIKE_TOTAL) if count in PAGE_SIZES else (_TOTAL,)
    larger = (n for name in names if (n := _number(facts, name) or 0) > count)
    return next(larger, None) or _unnamed_total(facts, count)


def _unnamed_total(facts: dict[str, Any], count: int) -> int | None:
    """Whatever their names, two numbers count the rows and the pages if this batch fits both.

    So does the one large number beside a 1, which is the page.
    """
    if count not in PAGE_SIZES:
        return None
    numbers = {int(text) for text in _scalars(facts).values() if _NUMBER.fullmatch(text)}
    totals = [n for n in numbers if n > count and -(-n // count) in numbers - {count}]
    if not totals:
        said = {v for k, v in _scalars(facts).items() if not _NO_TOTAL.fullmatch(_plain(k))}
        totals = [n for n in numbers if count < n < _LARGEST_TOTAL and {"1", str(n)} <= said]
    return totals[0] if len(totals) == 1 and _number(facts, _PAGES) is None else None


def _scalars(facts: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in facts.items() if isinstance(value, str)}


def _pages(facts: dict[str, Any]) -> int | None:
    if _is_jqgrid(facts):
        return int(facts["total"])
    return _number(facts, _PAGES)


def _is_jqgrid(facts: dict[str, Any]) -> bool:
    """jqGrid's `total` counts pages, and its `records` rows."""
    return all(_NUMBER.fullmatch(str(facts.get(key))) for key in ("total", "records"))


def _named(names: Iterable[str], pattern: re.Pattern[str]) -> str | None:
    return next((name for name in names if pattern.fullmatch(_plain(name))), None)


def _by_value(page: Page, key: str, value: Any) -> Request | None:
    """Follow a value that is the next URL, the next page's number or a cursor."""
    if not isinstance(value, str) or value in ("", "0", "-1") or not page.url:
        return None
    if _is_link(key, value):
        return _at_url(page, value)
    plain, query = _plain(key), parameters(page.request)
    name = re.sub(r"^next[_-]?(.)", lambda match: match[1].lower(), key)
    if value.isdecimal() and plain in ("next", "nextpage"):
        name = _named(query, PAGE_NAME) or _named(query, OFFSET_NAME) or "page"
    elif name not in query:
        # An access token is also a "token", but it is not ours to replace.
        ours = [
            each for each in query if not re.fullmatch(r"(?:access|auth|api|csrf)?_?token", each)
        ]
        usual = {"endcursor": "after", "next": "cursor"}.get(plain, name)
        name = _named(ours, _CURSOR_NAME) or usual
    return with_value(page.request, name, value)


def _by_counting(page: Page, facts: dict[str, Any], count: int) -> Request | None:
    request, total, pages = page.request, _total(page, facts, count), _pages(facts)
    has_more = _flag(facts, _MORE) or (total or 0) > count or (pages or 0) > 1
    is_data = is_json(page) or is_wrapped(page)
    if not (has_more or (is_data and total is None and pages is None)):
        return None
    sent = {name: field.value for name, field in parameters(request).items()}
    asked, said = (
        {k: int(v) for k, v in d.items() if _NUMBER.fullmatch(str(v))} for d in (sent, facts)
    )
    here, name = position(page.url), _named(asked, PAGE_NAME)
    is_numbered = here.counter == "page" or name is not None
    if not is_numbered and (offset_name := _named(asked, OFFSET_NAME) or _named(said, _OFFSET)):
        offset = (said | asked)[offset_name] + count
        # An offset that counts from 1 has one more row to come when it reaches the total.
        is_past = total is not None and offset - (offset % count == 1 < count) >= total
        return None if is_past else with_value(request, offset_name, str(offset))
    echoed = _named(said, _CURRENT)
    if not (is_numbered or echoed or has_more):
        return None
    number = asked[name] if name else here.number if is_numbered else said.get(echoed or "", 1)
    size = _number(facts, _SIZE) or asked.get(_named(asked, _SIZE) or "") or count
    # Each test also holds where pages count from 0; those lists end on an empty batch instead.
    if (pages and number >= pages) or (total and (number - 1) * size + count == total):
        return None
    if is_numbered and not name:
        return replace(request, url=with_page_number(page.url, number + 1))
    name = name or (echoed if echoed and not _plain(echoed).startswith("cur") else "page")
    return with_value(request, name, str(number + 1))
