"""Where a value in a request came from: a cookie, the page, or an earlier response."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple
from urllib.parse import parse_qsl, unquote, urlsplit

from msgspec.structs import replace

from gleanery.pages.embedded_json import child_pointer, is_json, members, page_data
from gleanery.pages.page import Page
from gleanery.pages.request import Request
from gleanery.rules.request_template import PREVIOUS, START, Call, Variable

# How much of the text before a value serves to find it again.
_CONTEXT = 24
_PLAIN_NAME = re.compile(r"[\w:$.-]+")


class Seen(NamedTuple):
    """A request that a page made, and what came back."""

    request: Request
    headers: dict[str, str]
    page: Page
    cookies: dict[str, str]
    """Those that the response set."""
    is_navigation: bool = False


class ValueOrigin(NamedTuple):
    variable: Variable
    value: str
    filters: str = ""


def cookie_pairs(header: str) -> dict[str, str]:
    return dict(pair.strip().partition("=")[::2] for pair in header.split(";") if "=" in pair)


def token_origins(
    start: Seen, earlier: Sequence[Seen], sent: Mapping[str, str], storage: Mapping[str, str]
) -> Iterator[ValueOrigin]:
    """Yield each value that a later run could read again, the cheapest to read first.

    `sent` holds the cookies that went with the list's request.
    """
    for name, value in sent.items():
        variable = Variable("", cookie=name, source=_setter(name, start, earlier))
        yield ValueOrigin(variable, value)
        yield ValueOrigin(variable, unquote(value), "|decode")
    for key, text in storage.items():
        yield ValueOrigin(Variable("", storage=key), text)
        yield from _in_response(Page(text), Variable("", storage=key))
    yield from _in_response(start.page, Variable("", source=START))
    for seen in earlier:
        source = Variable("", source=as_call(seen.request))
        if is_json(seen.page):
            yield from _in_response(seen.page, source)
        else:
            yield ValueOrigin(source, seen.page.text.strip())


def session_cookies(
    start: Seen, earlier: Sequence[Seen], sent: Mapping[str, str]
) -> list[Variable]:
    """Return the cookies that the page got by requests of its own before it asked for the list."""
    found = [Variable("", cookie=name, source=_setter(name, start, earlier)) for name in sent]
    return [each for each in found if isinstance(each.source, Call) and each.source.method == "GET"]


def in_text(value: str, page: Page) -> ValueOrigin | None:
    """Find a value in the start page by the text before it, as in a script's assignment."""
    at = page.text.find(value)
    after, before = page.text[max(0, at - _CONTEXT) : at], page.text[at + len(value) :][:1]
    # Other values just before this one may change too.
    after = re.split(r"\w{16,}|\d{4,}|\n", after)[-1]
    variable = Variable("", source=START, after=after, before=before)
    return ValueOrigin(variable, value) if at >= 0 and variable.read(page) == value else None


def cursor_origins(page: Page, records: str) -> Iterator[ValueOrigin]:
    """Yield the values in a page of the list that may say where the next page starts."""
    source = Variable("", source=PREVIOUS)
    found = list(_in_response(page, source))
    if records.startswith("/") or is_json(page):
        last = f"{records}/-1"
        found += _in_data(page, source, Variable("", selector=last).selected(page), last)
    yield from found
    for origin in found:
        if "=" in origin.value and "?" in origin.value:
            for name, value in parse_qsl(urlsplit(origin.value).query):
                yield ValueOrigin(replace(origin.variable, after=f"{name}=", before="&"), value)


def as_call(request: Request) -> Call:
    return Call(request.url, request.method, request.body, request.content_type)


def _setter(cookie: str, start: Seen, earlier: Sequence[Seen]) -> str | Call:
    setters = (seen for seen in earlier if cookie in seen.cookies and cookie not in start.cookies)
    return next((as_call(seen.request) for seen in setters), "")


def _in_response(page: Page, source: Variable) -> Iterator[ValueOrigin]:
    yield from _in_data(page, source, page_data(page), "")
    for node in () if is_json(page) else page.tree.css("*"):
        attributes = node.attributes
        name = attributes.get("name") or ""
        named = f'[name="{name}"]' if _PLAIN_NAME.fullmatch(name) else ""
        for attribute, value in attributes.items():
            if value and _PLAIN_NAME.fullmatch(attribute) and ":" not in attribute:
                selector = f"{node.tag}{named or f'[{attribute}]'}"
                yield ValueOrigin(replace(source, selector=selector, attribute=attribute), value)


def _in_data(page: Page, source: Variable, data: object, pointer: str) -> Iterator[ValueOrigin]:
    for path, _, value in members(data, pointer):
        # A sort key, as Elasticsearch hands one back, is a short array.
        is_key = pointer and isinstance(value, list)
        items = (
            {child_pointer(path, at): v for at, v in enumerate(value)} if is_key else {path: value}
        )
        for selector, item in items.items():
            if isinstance(item, str) and item:
                yield ValueOrigin(replace(source, selector=selector), item)
