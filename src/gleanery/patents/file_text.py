"""What every reader of patent files shares: their text, their entities and their faults."""

from __future__ import annotations

import html
import re
from collections.abc import Iterator
from html.entities import html5
from typing import IO

from msgspec import Struct

from gleanery.errors import LimitError

BLOCK = 1 << 16
"""How much of a file is read at a time."""

MAX_RECORD = 1 << 26
"""The most characters in one record or document."""

MONTHS = {
    name: f"{month:02}"
    for month, name in enumerate(
        ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"), 1
    )
}

_ENTITY = re.compile(r"&(#\d{1,7};|#[xX][0-9a-fA-F]{1,6};|[A-Za-z][A-Za-z0-9]{1,30};)")


class Problem(Struct, frozen=True):
    """Something in a file that could not be read. The rest of the file is kept."""

    place: str
    message: str


def lines_of(text: IO[str]) -> Iterator[str]:
    """Yield lines, and refuse an endless one before it fills the memory."""
    while line := text.readline(MAX_RECORD):
        if len(line) == MAX_RECORD:
            raise too_long("A line")
        yield line


def whole(text: IO[str]) -> str:
    """Read a page, which cannot be streamed."""
    if len(page := text.read(MAX_RECORD)) == MAX_RECORD:
        raise too_long("The page")
    return page


def too_long(what: str) -> LimitError:
    return LimitError(f"{what} is longer than {MAX_RECORD >> 20} MB. Check that the file is sound.")


def unescape(text: str) -> str:
    """Decode whole entities only: in "R&notes" the ampersand is just an ampersand."""
    return _ENTITY.sub(_character, text) if "&" in text else text


def _character(entity: re.Match[str]) -> str:
    return html.unescape(entity[0]) if entity[1][0] == "#" else html5.get(entity[1], entity[0])


def squeeze(text: str) -> str:
    """Turn every run of white space into one space."""
    return " ".join(text.split())
