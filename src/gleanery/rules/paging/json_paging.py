"""The next request and the stated total of a JSON response."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from gleanery.pages.embedded_json import follow, is_json, members, page_data, steps
from gleanery.pages.page import Page
from gleanery.rules.paging.page_numbers import (
    OFFSET_NAME,
    PAGE_NAME,
    position,
    with_page_number,
    with_parameter,
)
from gleanery.rules.rule import Rule

# Keys are compared in lower case, without the signs between their words.
_LINK = re.compile(r"(?:odata)?next(?:page)?(?:url|uri|link|href)?")
_CURSOR = re.compile(
    r"next(?:page)?(?:cursor|token|marker|key|maxid)(?:mark)?|(?:end)?cursor|after|scrollid"
    r"|continuation(?:token)?|next"
)
_CURSOR_NAME = re.compile(r".*(?:cursor|token|marker|after|scrollid|maxid|continuation).*|next")
_MORE = re.compile(r"(?:has(?:more|next)|more)(?:page|pages|items|results|data)?")
_LAST = re.compile(r"is(?:last|end)(?:page)?|last")
_FLAGS = {"true": True, "1": True, "false": False, "0": False}
_NUMBER = re.compile(r"[0-9]{1,12}")
_SIZE = re.compile(r"(?:page)?size|perpage|limit")
_OFFSET = re.compile(r"offset|skip|start(?:index|at)?")
_TOTAL = re.compile(
    r"total(?:count|num|number|size|items|results|records?|rows?|elements|hits|entries)?"
    r"|(?:record|row|result)s?(?:count|total)|numfound|nbhits|odatacount|count"
)
_PAGES = re.compile(r"(?:total|num|nb|max|last)pages?(?:count|num)?|pages|page(?:count|total)")
_CURRENT = re.compile(r"(?:cur|curr|current)?page(?:no|num|number|index)?|current")


def next_json_url(page: Page, rule: Rule | None) -> str | None:
    """Return the address of the next batch: by link, cursor, offset or page number."""
    data = page_data(page)
    if rule and rule.next:
        path = steps(rule.next)
        return _by_value(page, path[-1] if path else "", follow(data, path))
    count = _batch_size(data, rule)
    if rule and not is_json(page):
        # A page's state is full of other things, so only what lies beside the records counts.
        data = follow(data, steps(rule.records)[:-1])
    facts = _facts(data)
    if not count or _flag(facts, _MORE) is False or _flag(facts, _LAST):
        return None
    pointers = [
        (key, value.get("href") or value.get("url") if isinstance(value, dict) else value)
        for pattern in (_LINK, _CURSOR)
        for key, value in facts.items()
        if pattern.fullmatch(_plain(key)) and not isinstance(value, list) and value is not True
    ]
    for key, value in pointers:
        if url := _by_value(page, key, value):
            return url
    if any(value in (None, False, "", "0", "-1") for _, value in pointers):
        return None
    return _by_counting(page, facts, count)


def json_total(page: Page) -> int | None:
    """Return the number of records that a JSON response says there are in all."""
    data = page_data(page)
    return _total(_facts(data), _batch_size(data, None))


def _plain(key: str) -> str:
    return re.sub(r"[\W_]", "", key).lower()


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
    return max((len(array) for array in arrays if isinstance(array, list)), default=0)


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


def _total(facts: dict[str, Any], count: int) -> int | None:
    total = _number({key: value for key, value in facts.items() if key != "count"}, _TOTAL)
    if total is not None:
        return total
    # A bare `count` is as often the size of this batch.
    total = _number(facts, _TOTAL)
    return total if total and total > count else None


def _named(names: Iterable[str], pattern: re.Pattern[str]) -> str | None:
    return next((name for name in names if pattern.fullmatch(_plain(name))), None)


def _by_value(page: Page, key: str, value: Any) -> str | None:
    """Follow a value that is the next address, the next page's number or a cursor."""
    if not isinstance(value, str) or value in ("", "0", "-1") or not page.url:
        return None
    plain = _plain(key)
    is_opaque = re.search("cursor|token", plain) and "://" not in value
    if not is_opaque and (value.startswith(("http://", "https://", "/")) or "?" in value):
        return page.resolve(value)
    query = dict(parse_qsl(urlsplit(page.url).query, keep_blank_values=True))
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
    return with_parameter(page.url, name, value)


def _by_counting(page: Page, facts: dict[str, Any], count: int) -> str | None:
    query = dict(parse_qsl(urlsplit(page.url).query))
    total, pages = _total(facts, count), _number(facts, _PAGES)
    has_more = _flag(facts, _MORE) or (total or 0) > count or (pages or 0) > 1
    here = position(page.url)
    if not page.url or not (has_more or (is_json(page) and total is None and pages is None)):
        return None
    said = {key: value for key, value in facts.items() if _is_plain(value)}
    asked, said = ({k: v for k, v in d.items() if _NUMBER.fullmatch(str(v))} for d in (query, said))
    if here.counter != "page" and (name := _named(asked, OFFSET_NAME) or _named(said, _OFFSET)):
        offset = int((said | asked)[name]) + count
        return (
            None if offset >= (total or offset + 1) else with_parameter(page.url, name, str(offset))
        )
    name = _named(said, _CURRENT)
    if here.counter != "page" and not name and not has_more:
        return None
    number = here.number if here.counter == "page" else int(said[name]) if name else 1
    size = _number(said, _SIZE) or count
    # Each test also holds where pages count from 0; those lists end on an empty batch instead.
    if (pages and number >= pages) or (total and (number - 1) * size + count == total):
        return None
    if here.counter == "page" or not name or _plain(name).startswith("cur"):
        return with_page_number(page.url, number + 1)
    return with_parameter(page.url, name, str(number + 1))
