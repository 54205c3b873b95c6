"""The next request and the stated total of a JSON response."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from gleanery.pages.page import Page
from gleanery.rules.json_data import follow, members, page_data, steps
from gleanery.rules.page_numbers import OFFSET_NAME, PAGE_NAME, with_parameter
from gleanery.rules.rule import Rule

# Keys are compared in lower case, without the signs between their words.
_LINK = re.compile(r"(?:odata)?next(?:page)?(?:url|uri|link|href)?")
_CURSOR = re.compile(
    r"next(?:page)?(?:cursor|token|marker|key|maxid)(?:mark)?|(?:end)?cursor|after|scrollid"
    r"|continuation(?:token)?|next"
)
_CURSOR_NAME = re.compile(r".*(?:cursor|token|marker|after|scrollid|maxid|continuation).*|next")
_MORE = re.compile(r"(?:has|is)?(?:more|next)(?:page|pages|items|results|data)?")
_LAST = re.compile(r"(?:is)?(?:last|end)(?:page)?")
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
    facts = _facts(data)
    count = _batch_size(data, rule)
    if not count or _find(facts, _MORE, bool) is False or _find(facts, _LAST, bool) is True:
        return None
    pointers = [
        (key, value.get("href") or value.get("url") if isinstance(value, dict) else value)
        for pattern in (_LINK, _CURSOR)
        for key, value in facts.items()
        if pattern.fullmatch(_plain(key)) and not isinstance(value, bool | list)
    ]
    for key, value in pointers:
        if url := _by_value(page, key, value):
            return url
    if any(value in (None, "", "0", "-1") for _, value in pointers):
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


def _find(facts: dict[str, Any], name: re.Pattern[str], kind: type) -> Any:
    return next(
        (v for key, v in facts.items() if isinstance(v, kind) and name.fullmatch(_plain(key))), None
    )


def _number(facts: dict[str, Any], name: re.Pattern[str]) -> int | None:
    value = _find(facts, name, str) or ""
    return int(value) if value.isdecimal() and len(value) < 15 else None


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
    for stated in (query, facts):
        numbers = {k: int(v) for k, v in stated.items() if re.fullmatch(r"\d{1,9}", str(v))}
        if name := _named(numbers, PAGE_NAME if stated is query else _CURRENT):
            number = numbers[name]
            # Pages may count from 0, so only a number past the last is surely past the end.
            if (pages is not None and number > pages) or (total is not None and count >= total):
                return None
            if stated is facts and _plain(name).startswith("cur"):
                name = "page"
            return with_parameter(page.url, name, str(number + 1))
        if name := _named(numbers, OFFSET_NAME):
            offset = numbers[name] + count
            ended = total is not None and offset >= total
            return None if ended else with_parameter(page.url, name, str(offset))
    if found := re.search(r"(?<=/page/)\d{1,9}", page.url):
        return page.url[: found.start()] + str(int(found[0]) + 1) + page.url[found.end() :]
    has_more = _find(facts, _MORE, bool) or (total or 0) > count or (pages or 0) > 1
    return with_parameter(page.url, "page", "2") if has_more and page.url else None
