"""Asking the USPTO Open Data Portal for one document: what an agent does, on any machine.

The portal allows one request at a time on a key, about 60 a minute, and 5 downloads in 10 seconds
from an address. An agent waits before its requests rather than after, so the limits hold whatever
came before, a killed run included, as long as each key and address has one order at a time.
"""

from __future__ import annotations

import asyncio
import hashlib
import re
from time import monotonic
from typing import TYPE_CHECKING, ClassVar
from urllib.parse import urlsplit

from msgspec import DecodeError, Struct, field, json

from gleanery.crawl.tasks import Order, Role, Work
from gleanery.errors import FormatError
from gleanery.fetch.failures import Failure, FetchError
from gleanery.fetch.guard import Permit, endpoint
from gleanery.fetch.response import Response
from gleanery.pages.addresses import resolve
from gleanery.pages.request import Request
from gleanery.patents import numbers
from gleanery.patents.planning import api_key
from gleanery.patents.selection import NOT_FOUND, OUT_OF_COVERAGE, UNRESOLVED
from gleanery.patents.uspto import xml
from gleanery.patents.uspto.document import Document

if TYPE_CHECKING:
    from gleanery.fetch.client import Client

ADDRESS = "https://api.uspto.gov"
KEY_REFUSED = "key refused"

NO_KEY = """\
Fetching needs a key to the USPTO Open Data Portal in the environment variable USPTO_API_KEY.
The key is free: make a USPTO.gov account, verify it with ID.me, complete its profile, and ask for
a key at https://data.uspto.gov.
With no key, `gleanery import` reads what you download yourself, and joins it to your families:
  - USPTO full text (XML, or APS text before 2001), singly or as weekly bulk files and ZIPs
  - pages saved from Google Patents or PatFT
  - PatentsView citation tables, for forward citations"""

_SEARCH = "/api/v1/patent/applications/search"
_FILES = "/api/v1/datasets/products/files/"
_SIGNED_ADDRESS = re.compile(rb'\s*"?Use redirect URL to download: (\S+?)\.?(?:\s|"|$)')
_LOOPBACK = ("localhost", "127.0.0.1", "::1", "[::1]")
_MAX_REDIRECTS = 4
_LONGEST_PAUSE = 60

# Waits as shares of the delay. At its 2 seconds: 4 requests a second, and 5 seconds after a 429.
_BETWEEN_REQUESTS = 1 / 8
_AFTER_REFUSAL = 2.5


def key_fingerprint() -> str:
    """Return what tells this machine's key from others without revealing it; "" if it has none."""
    return hashlib.sha256(api_key().encode()).hexdigest()[:16] if api_key() else ""


def search_request(address: str, number: str) -> Request:
    series, digits = numbers.us_parts(number) or ("", "")
    if _is_publication(number):
        query = f"applicationMetaData.earliestPublicationNumber:{number}A1"
    else:
        query = f"applicationMetaData.patentNumber:{series}{digits.zfill(6 * (series == 'H'))}"
    body = {
        "q": query,
        "fields": ["applicationNumberText", "grantDocumentMetaData", "pgpubDocumentMetaData"],
        "pagination": {"offset": 0, "limit": 5},
    }
    return Request(address + _SEARCH, "POST", json.encode(body).decode(), "application/json")


def _is_publication(number: str) -> bool:
    return len(number) == len("US20050123456")


class _File(Struct):
    link: str | None = field(default=None, name="fileLocationURI")


class _Application(Struct):
    grant: _File | None = field(default=None, name="grantDocumentMetaData")
    publication: _File | None = field(default=None, name="pgpubDocumentMetaData")


class _Hits(Struct):
    applications: list[_Application] = field(default_factory=list, name="patentFileWrapperDataBag")


class FetchDocument(Work, frozen=True):
    """Find a document's link, and download it. The key is read here, and so never travels."""

    number: str
    delay: float

    async def fetch(self, client: Client, order: Order) -> Response:
        download_at = monotonic() + self.delay
        found = await self._ask(client, order.request, order.permit)
        if found.status not in (200, 404):
            return found
        # Also when there is nothing to download, or searches would pass 60 a minute.
        await asyncio.sleep(download_at - monotonic() - self.delay * _BETWEEN_REQUESTS)
        # The link gives only the path. The key goes to the portal's address and nowhere else.
        request = Request(order.request.url.removesuffix(_SEARCH) + self._path(found))
        answer = await self._ask(client, request, order.permit)
        if answer.status == 404:
            raise FetchError(Failure(NOT_FOUND, "The portal lists it, but has no file for it."))
        return await self._follow(client, answer, order.permit)

    async def _ask(self, client: Client, request: Request, permit: Permit) -> Response:
        if not api_key():
            raise FetchError(Failure(KEY_REFUSED, NO_KEY))
        await asyncio.sleep(self.delay * _BETWEEN_REQUESTS)
        answer = await client.fetch(request, {"X-API-KEY": api_key(), "Accept": "*/*"}, permit)
        if answer.status in (401, 403):
            message = (
                f"The portal refused the key (HTTP {answer.status}). Check USPTO_API_KEY, and that "
                "your USPTO.gov profile is complete: keys are switched off when it is not."
            )
            raise FetchError(Failure(KEY_REFUSED, message))
        if request.method == "POST" and 300 <= answer.status < 400:
            raise FetchError(Failure("moved", "The search has moved. Check USPTO_API_URL."))
        return await self._rested(answer)

    async def _rested(self, answer: Response) -> Response:
        """Keep the key idle after a 429. The coordinator then tries the task again."""
        if answer.status == 429:
            asked = answer.headers.get("retry-after", "")
            wait = min(int(asked), _LONGEST_PAUSE) if asked.isdecimal() else 0
            await asyncio.sleep(max(wait, self.delay * _AFTER_REFUSAL))
        return answer

    def _path(self, found: Response) -> str:
        try:
            hits = json.decode(found.body, type=_Hits).applications if found.status == 200 else []
        except DecodeError:
            message = "The portal's answer to a search is not the expected JSON. Try again later."
            raise FetchError(Failure("bad answer", message, retry=True)) from None
        if not hits:
            message = "The portal knows no such number. It covers applications filed since 2001."
            raise FetchError(Failure(NOT_FOUND, message))
        files = [hit.publication if _is_publication(self.number) else hit.grant for hit in hits]
        paths = [urlsplit(file.link).path for file in files if file and file.link]
        if not paths:
            raise FetchError(Failure(OUT_OF_COVERAGE, "The portal lists it, but has no full text."))
        path = max(paths, key=lambda path: self.number[-6:] in path)
        return _FILES + path.partition(_FILES)[2] if _FILES in path else f"/{path.lstrip('/')}"

    async def _follow(self, client: Client, answer: Response, permit: Permit) -> Response:
        """Go to the signed address at once, since it soon expires, and with no key."""
        for _ in range(_MAX_REDIRECTS):
            if not (target := _target(answer)):
                return answer
            allowed = _permit_for(target, answer.url, permit)
            answer = await self._rested(await client.fetch(Request(target), {}, allowed))
            if answer.status in (401, 403):
                message = "The signed address had expired. Try again later."
                raise FetchError(Failure("expired", message, retry=True))
        raise FetchError(Failure("too many redirects", "The download redirects without end."))

    def read(self, response: Response) -> Document:
        try:
            document = xml.parse(response.body.decode(errors="replace"))
        except FormatError as error:
            raise FetchError(Failure("bad document", str(error))) from error
        if document.number != self.number:
            message = f"The portal answers with another document, {document.number}."
            raise FetchError(Failure(UNRESOLVED, message))
        return document


class FetchCited(FetchDocument, frozen=True):
    """The same for a document that was reached through a citation."""

    role: ClassVar[Role] = "citation"


def _target(answer: Response) -> str | None:
    if 300 <= answer.status < 400 and "location" in answer.headers:
        return resolve(answer.url, answer.headers["location"])
    said = _SIGNED_ADDRESS.match(answer.body) if answer.status < 400 else None
    return resolve(answer.url, said[1].decode(errors="replace")) if said else None


def _permit_for(target: str, portal: str, permit: Permit) -> Permit:
    """A private portal that the user named may keep its files on another port of its machine."""
    here, there = endpoint(portal), endpoint(target)
    same_machine = here.host == there.host or {here.host, there.host} <= set(_LOOPBACK)
    return Permit(permit.private | {str(there)}) if permit.covers(here) and same_machine else permit
