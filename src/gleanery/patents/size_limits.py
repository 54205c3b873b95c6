"""Reading patent files within a bound on memory, however large they are."""

from __future__ import annotations

from collections.abc import Iterator
from typing import IO

from gleanery.errors import LimitError

BLOCK = 1 << 16
"""How much of a file is read at a time."""
MAX_RECORD = 1 << 26
"""The most characters in one record, document, page or line. Sequence listings come close."""


def lines_of(text: IO[str]) -> Iterator[str]:
    return map(_checked, iter(lambda: text.readline(MAX_RECORD), ""))


def whole(text: IO[str]) -> str:
    """Read a page, which cannot be streamed."""
    return _checked(text.read(MAX_RECORD))


def check_size(characters: int) -> None:
    if characters >= MAX_RECORD:
        raise LimitError("patents.too_long", megabytes=MAX_RECORD >> 20)


def _checked(text: str) -> str:
    check_size(len(text))
    return text
