"""What a server's answer means: a page, a redirect, or a failure with its remedy."""

from __future__ import annotations

from http import HTTPStatus

from gleanery.crawl.orders import FetchResult
from gleanery.fetch.failures import Failure, FetchError
from gleanery.fetch.response import Response
from gleanery.pages.page import Page
from gleanery.pages.request import Request
from gleanery.pages.urls import resolve

MAX_REDIRECTS = 10
NOT_MODIFIED = 304

NOT_A_PAGE = "not a web page"
ROBOTS = Failure(
    "robots.txt", "The site's robots.txt forbids this address. Ask its owner for access."
)
OFF_SITE = Failure("off-site", "The address redirects to another site, which is not followed.")
REDIRECT_LOOP = Failure(
    "too many redirects",
    f"The address redirects more than {MAX_REDIRECTS} times. Check that it opens in a browser.",
)

_REDIRECTS = (301, 302, 303, 307, 308)
_PASSING = (408, 425, 429)
_LOG_IN = "If you can open it in a browser, pass your login with --cookies or --header."
_REMEDIES = {
    401: _LOG_IN,
    403: _LOG_IN,
    404: "Check the address.",
    410: "Check the address.",
    429: "Try again later, with a longer --delay.",
}
_PHRASES = {status.value: f" {status.phrase}" for status in HTTPStatus}
_READABLE = ("html", "json", "xml", "text/plain", "javascript")


def redirected(request: Request, result: FetchResult) -> Request | None:
    """Return the request that a browser would make next, if the answer is a redirect."""
    if result.status not in _REDIRECTS or "location" not in result.headers:
        return None
    if not (url := resolve(request.url, result.headers["location"])):
        return None
    if result.status in (307, 308):
        return Request(url, request.method, request.body, request.content_type)
    return Request(url)


def status_failure(status: int) -> Failure | None:
    if 200 <= status < 300:
        return None
    retry = status in _PASSING or (status >= 500 and status not in (501, 505))
    remedy = _REMEDIES.get(status, "Try again later." if retry else "Check the address.")
    if status in _REDIRECTS:
        remedy = "It leads to no http or https address."
    message = f"The site answered {status}{_PHRASES.get(status, '')}. {remedy}"
    return Failure(f"HTTP {status}", message, retry)


def is_broken_link(failure: Failure) -> bool:
    return failure.reason in ("HTTP 404", "HTTP 410")


def page_of(response: Response) -> Page:
    """Decode an answer, or refuse one that is a PDF, an image or another kind of file."""
    content_type = response.headers.get("content-type")
    media = (content_type or "text/html").partition(";")[0].strip().lower()
    if response.body.startswith(b"%PDF-"):
        media = "application/pdf"
    if "officedocument" in media or not any(word in media for word in _READABLE):
        message = (
            f"The address gives a file ({media}), not a web page. Give the address of a list; "
            "for a spreadsheet, save it and use `gleanery import`."
        )
        raise FetchError(Failure(NOT_A_PAGE, message))
    return Page.from_response(response.body, response.url, content_type)
