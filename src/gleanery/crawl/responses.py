"""What a response means: a page, a redirect, or a failure with its remedy."""

from __future__ import annotations

import re
from http import HTTPStatus

from msgspec.structs import replace

from gleanery.crawl.orders import FetchResult
from gleanery.fetch.failures import Failure, FetchError
from gleanery.fetch.response import Response
from gleanery.messages import Message
from gleanery.pages.page import Page
from gleanery.pages.request import Request
from gleanery.pages.urls import resolve
from gleanery.rules.data_pages import as_list_page, is_table, table_page
from gleanery.rules.paging.json_paging import paging_headers
from gleanery.rules.rule import Rule

MAX_REDIRECTS = 10
NOT_MODIFIED = 304

NOT_A_PAGE = "not a web page"
ROBOTS, OFF_SITE, REDIRECT_LOOP = "robots.txt", "off-site", "too many redirects"

_REFUSALS = {
    ROBOTS: "crawl.robots",
    OFF_SITE: "crawl.off_site",
    REDIRECT_LOOP: "crawl.redirect_loop",
}
_REDIRECTS = (301, 302, 303, 307, 308)
_TRANSIENT = (408, 425, 429)
_REMEDIES = {
    **dict.fromkeys((401, 403), "crawl.status_login"),
    **dict.fromkeys(_REDIRECTS, "crawl.status_redirect"),
    429: "crawl.status_too_fast",
}
_PHRASES = {status.value: f" {status.phrase}" for status in HTTPStatus}
_WHOLE_PAGE, _HEAD = re.compile(r"<(?:!doctype|html|head|title)", re.IGNORECASE), 1000
_READABLE = ("html", "json", "xml", "text/plain", "javascript")


def refused(reason: str) -> Failure:
    return Failure(reason, Message(_REFUSALS[reason], limit=MAX_REDIRECTS))


def redirected(request: Request, result: FetchResult) -> Request | None:
    """Return the request that a browser would make next, if the response is a redirect."""
    if result.status not in _REDIRECTS or "location" not in result.headers:
        return None
    if not (url := resolve(request.url, result.headers["location"])):
        return None
    if result.status in (307, 308):
        return replace(request, url=url)
    return Request(url, referer=request.referer)


def status_failure(status: int) -> Failure | None:
    if 200 <= status < 300:
        return None
    retry = status in _TRANSIENT or (status >= 500 and status not in (501, 505))
    code = _REMEDIES.get(status, "crawl.status_transient" if retry else "crawl.status")
    message = Message(code, status=f"{status}{_PHRASES.get(status, '')}")
    return Failure(f"HTTP {status}", message, retry, status)


def is_broken_link(failure: Failure) -> bool:
    return failure.status in (404, 410)


def list_page_of(response: Response, rule: Rule | None = None, base: str = "") -> Page:
    """Return a response as a page that rules read, be it HTML, JSON, XML, a feed or CSV."""
    media, headers = _media(response), response.headers
    if is_table(media, f"{response.url}&{headers.get('content-disposition', '')}"):
        page = table_page(response.body, response.url)
    else:
        page = page_of(response)
    page.request = response.request or page.request
    page.headers = paging_headers(headers)
    page = as_list_page(page, media, rule)
    if base and not _WHOLE_PAGE.search(page.text, 0, _HEAD):
        page.base = base
    return page


def _media(response: Response) -> str:
    return response.headers.get("content-type", "text/html").partition(";")[0].strip().lower()


def page_of(response: Response) -> Page:
    """Decode a response, or refuse one that is a PDF, an image or another kind of file."""
    content_type, media = response.headers.get("content-type"), _media(response) or "text/html"
    if response.body.startswith(b"%PDF-"):
        media = "application/pdf"
    if "officedocument" in media or not any(word in media for word in _READABLE):
        message = Message("crawl.not_a_page", media=media)
        raise FetchError(Failure(NOT_A_PAGE, message))
    return Page.from_response(response.body, response.url, content_type)
