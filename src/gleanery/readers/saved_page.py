"""A web page that a browser saved."""

from __future__ import annotations

import re

from gleanery.errors import LimitError
from gleanery.pages.page import LONGEST, Page
from gleanery.readers.files import InputFile
from gleanery.readers.text import open_text

# What Chrome, Edge and SingleFile put at the top of a page that they save.
_SAVED_FROM = re.compile(r"(?:saved from url=\(\d+\)|with SingleFile\s+url: )(https?://\S+)")


def open_page(file: InputFile, base_url: str) -> Page:
    """Read a saved page, at the URL that its browser noted or else at `base_url`."""
    if file.size > LONGEST:
        raise LimitError("readers.page_too_large", limit=LONGEST // 10**6)
    with open_text(file, newline="") as stream:
        text = stream.read(LONGEST + 1)
    saved_from = _SAVED_FROM.search(text, 0, 2000)
    return Page(text, saved_from[1] if saved_from else base_url, stream.encoding.lower())
