"""Text files as numbered lines, in whatever encoding they were saved."""

from __future__ import annotations

import io
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

import chardet

from gleanery.errors import FormatError, LimitError
from gleanery.readers.remarks import Remark, Tell

MAX_LINE = 16 * 2**20
"""Characters in one line."""

_BLOCK = 200_000  # As much as chardet looks at.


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
    return chain.from_iterable(_blocks(path, tell))


def _blocks(path: Path, tell: Tell) -> Iterator[Iterable[tuple[int, str]]]:
    encoding = encoding_of(path)
    with path.open(encoding=encoding, errors="surrogateescape", newline="") as file:
        first = 1
        while text := file.read(_BLOCK) + (rest := file.readline(MAX_LINE)):
            # Fixed-width exports pad their cells with NUL.
            lines = io.StringIO(text.replace("\0", ""), newline="").readlines()
            if len(rest) == MAX_LINE:
                last = first + len(lines) - 1
                raise LimitError(f"Line {last} is over the limit of {MAX_LINE:,} characters.")
            numbered = enumerate(lines, first)
            yield numbered if _is_decoded(text) else _decoded(numbered, encoding, tell)
            first += len(lines)


def _decoded(
    lines: Iterable[tuple[int, str]], encoding: str, tell: Tell
) -> Iterator[tuple[int, str]]:
    for number, line in lines:
        if _is_decoded(line):
            yield number, line
        else:
            message = f"Left out: it is not {encoding}, as the rest of the file is."
            tell(Remark(message, number, failed=True))


def _is_decoded(text: str) -> bool:
    """Bytes that the encoding lacks are read as lone surrogates, which UTF-8 refuses."""
    try:
        text.encode()
    except UnicodeEncodeError:
        return False
    return True
