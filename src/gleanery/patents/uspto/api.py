"""Asking the USPTO Open Data Portal: what an agent does, on any machine.

A document takes two requests with a key: a search for its link, and a download, which redirects to
a signed URL. The key is read where the agent runs, so it never travels and is never stored.
"""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, ClassVar
from urllib.parse import urlsplit

from msgspec import DecodeError, Struct, field, json

from gleanery.crawl.orders import FetchOrder, Role
from gleanery.crawl.quotas import KEY_REFUSED, KeyedWork, Quota
from gleanery.errors import FormatError
from gleanery.fetch.failures import Failure, FetchError
from gleanery.fetch.guard import Permit, endpoint
from gleanery.fetch.response import Response
from gleanery.messages import Message
from gleanery.pages.request import Request
from gleanery.pages.urls import resolve
from gleanery.patents import numbers
from gleanery.patents.options import NOT_FOUND, OUT_OF_COVERAGE, UNRESOLVED
from gleanery.patents.uspto import PORTAL, xml
from gleanery.patents.uspto.document import Document

if TYPE_CHECKING:
    from gleanery.fetch.client import Client

BASE_URL = "https://api.uspto.gov"
WRONG_URL = "wrong URL"
"""The reason of a failure that every other number would meet too."""
NO_HITS = Failure(NOT_FOUND, Message("patents.no_hits"))

_SEARCH = "/api/v1/patent/applications/search"
_FILES = "/api/v1/datasets/products/files/"
_SIGNED_URL = re.compile(rb'\s*"?Use redirect URL to download: (\S+?)\.?(?:\s|"|$)')
_KIND = re.compile(r"[AP]\d")
_NO_MATCH = b"No matching records found"
_NO_ROUTE = b"Missing Authentication Token"
_LOOPBACK = ("localhost", "127.0.0.1", "::1", "[::1]")
_MAX_REDIRECTS = 4


def quota(delay: float, *, downloads: bool) -> Quota:
    """At the usual 2 s: 60 requests a minute, 5 downloads in 10 s, and 5 s of rest after a 429."""
    return Quota(delay / 2, address_gap=delay if downloads else 0, after_refusal=2.5 * delay)


def search_request(base_url: str, number: str, kind: str) -> Request:
    """The portal knows a publication by its kind too, which is A1 unless another is given."""
    series, digits = numbers.us_parts(number) or ("", "")
    if _is_publication(number):
        kind = kind if _KIND.fullmatch(kind) else "A1"
        query = f"applicationMetaData.earliestPublicationNumber:{number}{kind}"
    else:
        query = f"applicationMetaData.patentNumber:{series}{digits.zfill(6 * (series == 'H'))}"
    body = {
        "q": query,
        "fields": ["applicationNumberText", "grantDocumentMetaData", "pgpubDocumentMetaData"],
        "pagination": {"offset": 0, "limit": 5},
    }
    return Request(base_url + _SEARCH, "POST", json.encode(body).decode(), "application/json")


def _is_publication(number: str) -> bool:
    return len(number) == len("US20050123456")


class _File(Struct):
    link: str | None = field(default=None, name="fileLocationURI")


class _Application(Struct):
    grant: _File | None = field(default=None, name="grantDocumentMetaData")
    publication: _File | None = field(default=None, name="pgpubDocumentMetaData")


class _Hits(Struct):
    applications: list[_Application] = field(default_factory=list, name="patentFileWrapperDataBag")


async def _ask(client: Client, order: FetchOrder, *, is_search: bool) -> Response:
    if not PORTAL.key():
        raise FetchError(Failure(KEY_REFUSED, Message("patents.no_key")))
    response = await client.fetch(
        order.request, {"X-API-KEY": PORTAL.key(), "Accept": "*/*"}, order.permit
    )
    if response.status == 404 and _NO_MATCH in response.body:
        raise FetchError(NO_HITS)
    if is_search and (
        response.status == 404 or (response.status == 403 and _NO_ROUTE in response.body)
    ):
        raise FetchError(Failure(WRONG_URL, Message("patents.wrong_url", status=response.status)))
    # A file can be forbidden to a key that is good, as its search has just shown.
    if response.status == 401 or (response.status == 403 and is_search):
        message = Message("patents.key_refused", status=response.status)
        raise FetchError(Failure(KEY_REFUSED, message))
    return response


class FindDocument(KeyedWork, frozen=True):
    """Find where a document's file is."""

    number: str

    async def fetch(self, client: Client, order: FetchOrder) -> Response:
        return await _ask(client, order, is_search=True)

    def read(self, response: Response) -> str:
        """Return the link's path alone: the key goes to the portal's host and nowhere else."""
        try:
            hits = json.decode(response.body, type=_Hits).applications
        except DecodeError:
            message = Message("patents.bad_answer")
            raise FetchError(Failure("bad answer", message, retry=True)) from None
        if not hits:
            raise FetchError(NO_HITS)
        files = [hit.publication if _is_publication(self.number) else hit.grant for hit in hits]
        links = [file.link for file in files if file and file.link]
        if not links:
            raise FetchError(Failure(OUT_OF_COVERAGE, Message("patents.no_full_text")))
        path = urlsplit(max(links, key=lambda link: self.number[-6:] in link)).path
        return _FILES + path.partition(_FILES)[2] if _FILES in path else f"/{path.lstrip('/')}"


class Download(KeyedWork, frozen=True):
    """Get a document's file, and read it."""

    number: str

    async def fetch(self, client: Client, order: FetchOrder) -> Response:
        """Go on to the signed URL at once, since it soon expires, and with no key."""
        response = await _ask(client, order, is_search=False)
        for _ in range(_MAX_REDIRECTS):
            if not (target := _target(response)):
                return response
            permit = _permit_for(target, order.request.url, order.permit)
            response = await client.fetch(Request(target), {}, permit)
            if response.status in (401, 403):
                message = Message("patents.expired")
                raise FetchError(Failure("expired", message, retry=True))
        raise FetchError(Failure("too many redirects", Message("patents.endless_redirects")))

    def read(self, response: Response) -> Document:
        try:
            document = xml.parse(response.body.decode(errors="replace"))
        except FormatError as error:
            raise FetchError(Failure("bad document", error.message)) from error
        if document.number != self.number:
            message = Message("patents.other_document", number=document.number)
            raise FetchError(Failure(UNRESOLVED, message))
        return document


class CitedSearch(FindDocument, frozen=True):
    role: ClassVar[Role] = PORTAL.pool


class CitedDownload(Download, frozen=True):
    role: ClassVar[Role] = PORTAL.pool


def _target(response: Response) -> str | None:
    if 300 <= response.status < 400 and "location" in response.headers:
        return resolve(response.url, response.headers["location"])
    said = _SIGNED_URL.match(response.body) if response.status < 400 else None
    return resolve(response.url, said[1].decode(errors="replace")) if said else None


def _permit_for(target: str, portal: str, permit: Permit) -> Permit:
    """A private portal that the user named may keep its files on another port of its machine."""
    here, there = endpoint(portal), endpoint(target)
    same_machine = here.host == there.host or {here.host, there.host} <= set(_LOOPBACK)
    return Permit(permit.private | {str(there)}) if permit.covers(here) and same_machine else permit
