"""An HTTP response."""

from __future__ import annotations

from msgspec import Struct

from gleanery.fetch.failures import Failure
from gleanery.pages.request import Request


class Response(Struct, frozen=True):
    """One whole response, of any status.

    Header names are in lower case, `cookies` holds the Set-Cookie values as sent, and the body
    is decompressed.
    """

    url: str
    status: int
    headers: dict[str, str]
    cookies: list[str]
    body: bytes
    seconds: float
    unfinished: Failure | None = None
    """Why a rendered list may go on beyond the rows in `body`."""
    request: Request | None = None
