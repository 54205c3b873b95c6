"""Reading sitemaps (sitemaps.org): lists of pages, indexes of sitemaps, and plain text."""

from __future__ import annotations

import gzip
import re
import zlib
from io import BytesIO
from typing import TYPE_CHECKING

from msgspec import Struct

from gleanery.crawl.orders import FetchOrder, Work
from gleanery.fetch.failures import Failure, FetchError
from gleanery.fetch.response import Response
from gleanery.messages import Message
from gleanery.pages.urls import resolve

if TYPE_CHECKING:
    from gleanery.fetch.client import Client

LARGEST = 50 * 2**20
"""Bytes after unpacking, which is the protocol's own limit."""

_GZIP = b"\x1f\x8b"
# A .gz file is often packed again by a server that does not say so.
_MOST_PACKINGS = 3
_BEFORE_XML = b"\xef\xbb\xbf \t\r\n"
# CDATA is matched too, so that it can be left as it is.
_BARE_AMPERSAND = re.compile(
    rb"(<!\[CDATA\[.*?(?:]]>|\Z))|&(?!(?:amp|lt|gt|quot|apos|#[0-9]+|#x[0-9a-fA-F]+);)", re.DOTALL
)


class Sitemap(Struct):
    pages: list[str] = []
    sitemaps: list[str] = []


class ReadSitemap(Work, frozen=True):
    async def fetch(self, client: Client, order: FetchOrder) -> Response:
        """Never through the browser, which would show the XML as a page."""
        return await client.fetch(order.request, order.headers, order.permit)

    def read(self, response: Response) -> Sitemap:
        return read_sitemap(response.body, response.url)


def read_sitemap(body: bytes, url: str) -> Sitemap:
    """Go by the bytes, since the name and the declared type are so often wrong."""
    from lxml import etree

    body = _unpacked(body).lstrip(_BEFORE_XML)
    if not body.startswith(b"<"):
        lines = body.decode("utf-8", "replace").split()
        return Sitemap(pages=[page for line in lines if (page := resolve(line, line))])
    # The parser would recover from one bare & by dropping it, and every entity after it.
    body = _BARE_AMPERSAND.sub(lambda match: match[1] or b"&amp;", body)
    root = etree.fromstring(body, etree.XMLParser(recover=True, resolve_entities=False))
    if root is None:
        return Sitemap()

    def urls(entry: str) -> list[str]:
        texts = (node.text or "" for node in root.iterfind(f"{{*}}{entry}/{{*}}loc"))
        return [found for text in texts if text.strip() and (found := resolve(url, text))]

    return Sitemap(urls("url"), urls("sitemap"))


def _unpacked(body: bytes) -> bytes:
    for _ in range(_MOST_PACKINGS):
        if not body.startswith(_GZIP):
            break
        try:
            body = gzip.GzipFile(fileobj=BytesIO(body)).read(LARGEST + 1)
        except (OSError, EOFError, zlib.error):
            message = Message("crawl.damaged_sitemap")
            raise FetchError(Failure("bad sitemap", message)) from None
        if len(body) > LARGEST:
            message = Message("crawl.large_sitemap", megabytes=LARGEST >> 20)
            raise FetchError(Failure("too large", message))
    return body
