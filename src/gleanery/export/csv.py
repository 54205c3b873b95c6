"""Writing CSV that a spreadsheet opens readably, and runs nothing from."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterable, Sequence
from itertools import chain, islice
from typing import BinaryIO

# The characters that start a formula (OWASP, "CSV injection"), unless the cell is a plain number.
# A long number after "+" is a phone number, which Excel would show as 8.61391E+12.
_FORMULA = r"(?!-[\d.,]*%?(?:\0|$)|\+[\d.,]{1,7}%?(?:\0|$))[ \n]*[-+=@＝＋－＠\t\r]"
_STARTS_FORMULA = re.compile(_FORMULA).match
_HOLDS_FORMULA = re.compile(rf"\0(?=[-+=@＝＋－＠\s]){_FORMULA}").search


def write_csv(file: BinaryIO, header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """Write UTF-8. A file, unlike a pipe, starts with the mark that Excel needs to read it so."""
    if file.seekable() and not file.isatty() and file.tell() == 0:
        file.write(b"\xef\xbb\xbf")
    remaining = chain([header], rows)
    while batch := list(islice(remaining, 500)):
        if _HOLDS_FORMULA("\0" + "\0".join(chain.from_iterable(batch))):
            batch = [[_inert(cell) for cell in row] for row in batch]
        text = io.StringIO()
        csv.writer(text).writerows(batch)
        lines = text.getvalue()
        if file.isatty():
            lines = without_controls(lines.replace("\r\n", "\n"))
        file.write(lines.encode())


def without_controls(text: str) -> str:
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", "\N{REPLACEMENT CHARACTER}", text)


def _inert(cell: str) -> str:
    return "'" + cell if _STARTS_FORMULA(cell) else cell
