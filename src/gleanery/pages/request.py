"""What to ask a server for."""

from __future__ import annotations

from msgspec import Struct
from xxhash import xxh3_128_digest

from gleanery.pages.urls import comparable

FORM = "application/x-www-form-urlencoded"


class Request(Struct, frozen=True, omit_defaults=True):
    """A URL, with the method and body that a form or a postback adds."""

    url: str
    method: str = "GET"
    body: str = ""
    content_type: str = FORM
    referer: str = ""
    """The page that led here."""

    @property
    def key(self) -> bytes:
        """Equal for requests that ask for the same page."""
        return xxh3_128_digest(f"{self.method} {comparable(self.url)} {self.body}".encode())
