"""A source's start as the user gives it: a URL, a cURL command, a body or a form's values."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from msgspec.structs import replace
from xxhash import xxh3_64_hexdigest

from gleanery.crawl.options import CrawlRequest, Search
from gleanery.crawl.start_urls import checked_placeholders, checked_url
from gleanery.errors import LimitError, NotFoundError, UsageError
from gleanery.fetch.access import checked_headers, public_url
from gleanery.fetch.curl import parse_curl
from gleanery.pages.page import Page
from gleanery.pages.request import FORM, Request
from gleanery.pages.search_form import search_request
from gleanery.pages.urls import is_url, origin, referer_for
from gleanery.redaction import secrets_in
from gleanery.rules.paging.parameters import rewound, with_field
from gleanery.rules.placeholders import clock, fill, rolling_dates
from gleanery.rules.request_template import RequestTemplate, is_json_body
from gleanery.rules.watching.request_fields import BODY, fields_of
from gleanery.strings import is_file_text

_LONGEST_COMMAND = 2_000_000
# gleanery names itself, and makes its own connections and conditional requests.
_BROWSERS_OWN = re.compile(
    r"user-agent|host|priority|te|dnt|pragma|cache-control|(?:sec|if|upgrade)-.*"
)
# These say what kind of response the list's request wants. Any other header may be a secret.
_PUBLIC = ("accept", "accept-language", "origin", "x-requested-with")
# A header that chooses the list, such as `X-Region: 44`, is short and is no credential or clock.
_CHOICE = re.compile(
    r"(?!.*(?:auth|cookie|csrf|xsrf|key|nonce|secret|session|sign|time|token|trace|request).*:)"
    r"[^:]+: .{1,9}",
    re.IGNORECASE,
)


class Start(NamedTuple):
    address: str
    """What names the source. Its fragment tells one search at a URL from another."""
    typed: list[str]
    """Its URL with any login or key, and then a URL that carries the secrets of its body."""
    headers: dict[str, str]
    search: Search | None = None
    was_rewound: bool = False


def starts(urls: Sequence[str], asked: CrawlRequest) -> list[Start]:
    """Check what the user gave, and return one start for each source."""
    typed, headers = [checked_url(url) for url in urls], checked_headers(asked.headers)
    ways = [way for way in (asked.curl, asked.data, asked.form) if way]
    if len(ways) > 1:
        raise UsageError("requests.one_way")
    if asked.walks and (ways or any(rolling_dates(url) or "{page" in url for url in typed)):
        raise UsageError("requests.lists_only")
    if asked.curl:
        return [_from_curl(asked.curl, typed, headers)]
    if not typed:
        raise UsageError("crawl.no_url")
    if asked.data:
        kind = headers.pop(
            "Content-Type", "application/json" if is_json_body("", asked.data) else FORM
        )
        return [_from_request(Request(url, "POST", asked.data, kind), headers) for url in typed]
    search = Search(form=_pairs(asked.form)) if asked.form else None
    label = "&".join(f"{name}={value}" for name, value in sorted(search.form)) if search else ""
    return [Start(_labelled(public_url(url), label), [url], headers, search) for url in typed]


def template_of(address: str, search: Search | None) -> RequestTemplate:
    """Return a source's first request; with a form, that for the form's page."""
    if search is None:
        return RequestTemplate(address)
    url = address.partition("#")[0]
    return RequestTemplate(url, search.method, search.body, search.content_type or FORM)


def headers_of(address: str, search: Search | None, url: str) -> dict[str, str]:
    """Return the headers with which the search's page asks for its list."""
    if search is None or origin(url) != origin(address):
        return {}
    referer = referer_for(url, search.page)
    return checked_headers(search.headers) | ({"Referer": referer} if referer else {})


def submitted(page: Page, search: Search) -> Request:
    """Return the request of a page's search form, filled in for today."""
    request = search_request(page, [(name, fill(value, clock)) for name, value in search.form])
    return replace(request, referer=page.url)


def _pairs(form: Mapping[str, str] | Iterable[str]) -> tuple[tuple[str, str], ...]:
    lines = [form] if isinstance(form, str) else form
    pairs = form.items() if isinstance(form, Mapping) else (line.split("=", 1) for line in lines)
    checked = []
    for number, (name, *value) in enumerate(pairs, 1):
        if not (name.strip() and value):
            raise UsageError("requests.bad_value", number=number)
        checked.append((name.strip(), checked_placeholders(str(value[0]))))
    return tuple(checked)


def _from_curl(file: str | Path, pages: list[str], given: dict[str, str]) -> Start:
    if len(pages) > 1:
        raise UsageError("requests.one_page")
    request, copied = parse_curl(_command(file))
    request = replace(request, url=checked_url(request.url))
    page = pages[0] if pages and pages[0] != request.url else copied.get("referer", "")
    page = public_url(checked_url(page)) if is_url(page) else ""
    public = {name: copied.pop(name) for name in _PUBLIC if name in copied}
    secret = {k: v for k, v in copied.items() if not _BROWSERS_OWN.fullmatch(k) and k != "referer"}
    lines = tuple(
        f"{name}: {value}" for name, value in checked_headers(public).items() if name not in given
    )
    return _from_request(request, checked_headers(secret) | given, Search(headers=lines, page=page))


def _command(file: str | Path) -> str:
    data: str | bytes = str(file)
    if not is_file_text(file):
        try:
            with Path(file).open("rb") as opened:
                data = opened.read(_LONGEST_COMMAND + 1)
        except OSError as error:
            shown = file if len(str(file)) < 260 and "://" not in str(file) else "curl…"
            raise NotFoundError("requests.unreadable", file=shown, cause=error.strerror) from None
    if len(data) > _LONGEST_COMMAND:
        raise LimitError("requests.too_large", limit=_LONGEST_COMMAND)
    return Page.from_saved(data).text.lstrip("\ufeff")


def _from_request(given: Request, headers: dict[str, str], search: Search | None = None) -> Start:
    checked_placeholders(given.body)
    request = first = rewound(given)
    secrets: list[str] = []
    for field in sorted(fields_of(first, {}).values(), key=lambda field: -field.start):
        value = quote(field.value, safe="")
        if field.part == BODY and any(secrets_in(f"?{quote(field.name)}={value}")):
            # Under this name a secret is never part of the source's identity, so it can be renewed.
            secrets.append(f"{_letters(len(secrets))}_secret={value}")
            request = with_field(request, field, next(secrets_in(f"?{secrets[-1]}")).placeholder)
    carrier = [f"{origin(request.url)}/?{'&'.join(secrets)}"] if secrets else []
    search = replace(
        search or Search(),
        method=request.method,
        body=request.body,
        content_type=request.content_type,
        secrets_url="".join(map(public_url, carrier)),
    )
    choices = sorted(filter(_CHOICE.fullmatch, (f"{k}: {v}" for k, v in headers.items())))
    digest = xxh3_64_hexdigest("\n".join([request.body, *choices]).encode(errors="replace"))[:8]
    label = f"{request.method}-{digest}" if request.method != "GET" or choices else ""
    address = _labelled(public_url(request.url), label)
    return Start(address, [request.url, *carrier], headers, search, first != given)


def _letters(number: int) -> str:
    return "".join(chr(ord("a") + int(digit)) for digit in str(number))


def _labelled(url: str, label: str) -> str:
    return f"{url.partition('#')[0]}#{label}" if label else url
