"""Writing CSV that a spreadsheet opens readably, and runs nothing from."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import BinaryIO

from gleanery.strings import without_controls

# The characters that start a formula (OWASP, "CSV injection"), unless the cell is a plain number.
# A long number after "+" is a phone number, which Excel would show as 8.61391E+12.
_FORMULA = r"(?!-[\d.,]*%?(?:\0|$)|\+[\d.,]{1,7}%?(?:\0|$))[ \n]*[-+=@＝＋－＠\t\r]"
_STARTS_FORMULA = re.compile(_FORMULA).match
_HOLDS_FORMULA = re.compile(rf"\0(?=[-+=@＝＋－＠\s]){_FORMULA}").search
_NEEDS_QUOTES = re.compile('[,"\r\n]').search


def write_csv(file: BinaryIO, header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """Write UTF-8. A file, unlike a pipe, starts with the mark that Excel needs to read it so."""
    if file.seekable() and not file.isatty() and file.tell() == 0:
        file.write(b"\xef\xbb\xbf")
    write_fields(file, [[as_field(name)] for name in header])
    remaining = iter(rows)
    while batch := list(islice(remaining, 1000)):
        write_fields(file, list(map(as_fields, zip(*batch, strict=True))))


def write_fields(file: BinaryIO, columns: Sequence[Sequence[str]]) -> None:
    """Write lines, given column by column as `as_fields` returns them."""
    lines = list(map(",".join, zip(*columns, strict=True)))
    if len(columns) == 1:  # An empty line would be read as no row.
        lines = [line or '""' for line in lines]
    text = "\r\n".join([*lines, ""])
    file.write((without_controls(text.replace("\r\n", "\n")) if file.isatty() else text).encode())


def as_fields(cells: Sequence[str]) -> Sequence[str]:
    """Most columns have nothing to quote, which one look at all their cells shows."""
    joined = "\0" + "\0".join(cells)
    if any(mark in joined for mark in ',"\r\n') or _HOLDS_FORMULA(joined):
        return list(map(as_field, cells))
    return cells


def as_field(cell: str) -> str:
    """Quote a cell as RFC 4180 says, and keep a spreadsheet from running it."""
    if _STARTS_FORMULA(cell):
        cell = "'" + cell
    return '"' + cell.replace('"', '""') + '"' if _NEEDS_QUOTES(cell) else cell
