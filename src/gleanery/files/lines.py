"""Text files as numbered lines, in whatever encoding they were saved."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import partial
from itertools import chain
from pathlib import Path

import chardet

from gleanery.errors import FormatError, LimitError
from gleanery.files.remarks import Remark, Tell

MAX_LINE = 16 * 2**20
"""Characters in one line."""

_BLOCK = 200_000  # As much as chardet looks at.
_UNDECODED = re.compile("[\udc80-\udcff]")


def encoding_of(path: Path) -> str:
    """Name a text file's encoding."""
    with path.open("rb") as file:
        blocks = iter(lambda: file.read(_BLOCK) + file.readline(_BLOCK), b"")
        first = next(blocks, b"")
        # Plain ASCII is the same in every encoding, so it says nothing about the rest.
        telling = next((block for block in chain([first], blocks) if not block.isascii()), first)
    encoding = chardet.detect(telling, max_bytes=2 * _BLOCK, prefer_superset=True)["encoding"]
    if encoding is None:
        raise FormatError("It is not a text file. Save it as CSV, XLSX or JSON.")
    return encoding


def numbered_lines(path: Path, tell: Tell) -> Iterator[tuple[int, str]]:
    """Yield each line with its number and its line end, less those that cannot be decoded."""
    encoding = encoding_of(path)
    with path.open(encoding=encoding, errors="surrogateescape", newline="") as file:
        for number, line in enumerate(iter(partial(file.readline, MAX_LINE), ""), 1):
            if len(line) == MAX_LINE:
                raise LimitError(f"Line {number} is over the limit of {MAX_LINE:,} characters.")
            if not line.isascii() and _UNDECODED.search(line):
                message = f"Left out: it is not {encoding}, as the rest of the file is."
                tell(Remark(message, number, failed=True))
            else:
                yield number, line
