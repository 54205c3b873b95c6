"""Bounds on the memory and time that reading many or large patents takes."""

from __future__ import annotations

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

from gleanery.errors import LimitError

BLOCK = 1 << 16
"""How much of a file is read at a time."""
HEADER_WITHIN = 20
"""How many rows down a table its header may stand."""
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


@contextmanager
def without_cycle_collection() -> Iterator[None]:
    """Patents hold no cycles, and searching their many rows for some slows an import by 7%."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def _checked(text: str) -> str:
    check_size(len(text))
    return text
