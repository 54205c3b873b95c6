"""Text files as numbered lines, in whatever encoding they were saved."""

from __future__ import annotations

import codecs
import io
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain
from typing import IO

from gleanery.errors import FormatError, LimitError
from gleanery.pages.encodings import SAMPLE, detect_encoding
from gleanery.readers.files import InputFile
from gleanery.readers.remarks import Tell, loss, note

MAX_LINE = 16 * 2**20
"""Characters in one line."""

_BLOCK = SAMPLE // 2
_AS_CONTROLS = {0xDC00 + byte: byte for byte in range(0x80, 0xA0)}


def _encoding_of(file: InputFile) -> str:
    with file.open() as binary:
        blocks = iter(lambda: binary.read(_BLOCK) + binary.readline(_BLOCK), b"")
        telling = next(blocks, b"")
        # Plain ASCII is the same in nearly every encoding, so it says nothing about the rest.
        if telling.isascii() and b"\0" not in telling:
            telling = next((block for block in blocks if not block.isascii()), b"")
    if (encoding := detect_encoding(telling)) is None:
        raise FormatError("readers.not_text")
    return encoding


@contextmanager
def open_text(
    file: InputFile, errors: str = "replace", newline: str | None = None
) -> Iterator[io.TextIOWrapper[IO[bytes]]]:
    """Decode a file as it is read. `errors` and `newline` are those of `open`."""
    encoding = file.encoding or _encoding_of(file)
    if codecs.lookup(encoding).name == "utf-8" and file.read(3) == codecs.BOM_UTF8:
        encoding = "utf-8-sig"
    with file.open() as binary:
        try:
            yield io.TextIOWrapper(binary, encoding, errors, newline)
        except UnicodeError as error:
            raise FormatError("readers.damaged_text", encoding=encoding) from error


def numbered_lines(file: InputFile, tell: Tell) -> Iterator[tuple[int, str]]:
    """Yield each line with its number and its line end, less those that cannot be decoded."""
    return chain.from_iterable(_blocks(file, tell))


def _blocks(file: InputFile, tell: Tell) -> Iterator[Iterable[tuple[int, str]]]:
    with open_text(file, "surrogateescape", newline="") as stream:
        # Any bytes are valid in these encodings, so a wrong one shows in no error.
        is_guess = not file.encoding and _is_single_byte(stream.encoding)
        if is_guess:
            tell(note("readers.guessed_encoding", encoding=stream.encoding))
        first = 1
        while text := stream.read(_BLOCK) + (rest := stream.readline(MAX_LINE)):
            if is_guess:  # Windows itself passes on the few bytes that its code pages leave out.
                text = text.translate(_AS_CONTROLS)
            # Fixed-width exports pad their cells with NUL. Joining files leaves each one's byte
            # order mark inside, and on Windows a Ctrl-Z at the end.
            text = text.replace("\0", "").replace("\n\ufeff", "\n").removeprefix("\ufeff")
            lines = io.StringIO(text.removesuffix("\x1a"), newline="").readlines()
            if len(rest) == MAX_LINE:
                last = first + len(lines) - 1
                raise LimitError("readers.long_line", number=last, limit=MAX_LINE)
            numbered = enumerate(lines, first)
            yield numbered if _is_decoded(text) else _decoded(numbered, stream.encoding, tell)
            first += len(lines)


def _is_single_byte(encoding: str) -> bool:
    """Any other makes a character of two bytes at least, and so at most half as many."""
    high = bytes(range(0xA0, 0x100))
    return 2 * len(high.decode(encoding, "ignore")) > len(high)


def _decoded(
    lines: Iterable[tuple[int, str]], encoding: str, tell: Tell
) -> Iterator[tuple[int, str]]:
    for number, line in lines:
        if _is_decoded(line):
            yield number, line
        else:
            tell(loss("readers.undecodable_line", line=number, encoding=encoding))


def _is_decoded(text: str) -> bool:
    """Bytes that the encoding lacks are read as lone surrogates, which UTF-8 refuses."""
    try:
        text.encode()
    except UnicodeEncodeError:
        return False
    return True
