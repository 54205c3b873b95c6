"""A web page that a browser saved, as HTML or as a single MHTML file (RFC 2557)."""

from __future__ import annotations

import re
from functools import partial
from io import BytesIO

from msgspec.structs import replace

from gleanery.errors import FormatError, LimitError
from gleanery.pages.frames import is_only_a_menu
from gleanery.pages.page import LONGEST, Page
from gleanery.pages.text import visible_text
from gleanery.pages.urls import is_url
from gleanery.readers.files import InputFile
from gleanery.readers.sniff import is_mime, sample
from gleanery.readers.text import open_text

# What Chrome, Edge and SingleFile put at the top of a page that they save.
_SAVED_FROM = re.compile(r"(?:saved from url=\(\d+\)|with SingleFile\s+url: )(https?://\S+)")


def open_page(file: InputFile, base_url: str) -> Page:
    """Read a saved page, at the URL that its browser noted or else at `base_url`."""
    if file.size > LONGEST:
        raise LimitError("readers.page_too_large", limit=LONGEST // 10**6)
    if is_mime(sample(file).text):
        file, base_url = _main_part(file, base_url)
    with open_text(file, newline="") as stream:
        text = stream.read(LONGEST + 1)
    saved_from = _SAVED_FROM.search(text, 0, 2000)
    return Page(text, saved_from[1] if saved_from else base_url, stream.encoding.lower())


def _main_part(file: InputFile, base_url: str) -> tuple[InputFile, str]:
    """The page comes first, before its frames, styles and images."""
    import email
    from email.errors import CloseBoundaryNotFoundDefect

    message = email.message_from_bytes(file.read(LONGEST).removeprefix(b"\xef\xbb\xbf").lstrip())
    pages = [
        (str(part["Content-Location"] or ""), body)
        for part in message.walk()
        if part.get_content_type() == "text/html"
        and isinstance(body := part.get_payload(decode=True), bytes)
    ]
    if not pages:
        raise FormatError("readers.no_page")
    # Excel and older sites put nothing but a frameset first, and portals a menu around a frame.
    location, body = next((one for one in pages if b"<frameset" not in one[1].lower()), pages[0])
    if b"<iframe" in body.lower() and is_only_a_menu(Page.from_saved(body)):
        location, body = max(pages, key=lambda one: len(visible_text(Page.from_saved(one[1]))))
    *_, last = message.walk()
    is_cut = any(isinstance(one, CloseBoundaryNotFoundDefect) for one in message.defects)
    if is_cut and last.get_payload(decode=True) == body:
        raise FormatError("readers.page_cut")
    url = "".join(location.split())
    page = replace(file, size=len(body), opener=partial(BytesIO, body))
    return page, url if is_url(url) else base_url
