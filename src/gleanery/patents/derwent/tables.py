"""Derwent exports with a record a row: tab-delimited text, Excel, and either saved as CSV."""

from __future__ import annotations

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import IO

from gleanery.messages import Message
from gleanery.patents.derwent.cells import as_tagged, tag_of
from gleanery.patents.derwent.fields import TAGS, Fields
from gleanery.patents.size_limits import HEADER_WITHIN, MAX_RECORD, lines_of
from gleanery.readers.remarks import Remark

_LONGEST_HEADING, _LONGEST_HEADER = 80, 5000  # Longer text is data, and is slow to normalise.
_TELLING_TAGS = 6  # This many two-letter tags do not head another table by chance.
_QUOTED = re.compile(r'"((?:[^"]|"")*+)"')
_ALWAYS_FILLED = ("PN", "TI", "GA", "PD", "PI", "UT")


def is_header(cells: Sequence[str]) -> bool:
    """Whether a row names the columns of a Web of Science export, Derwent's or a journal's."""
    tags = {tag_of(cell) for cell in cells if len(cell) < _LONGEST_HEADING}
    if any("unique wos id" in cell.lower() for cell in cells):
        return True
    # Many lists of patents have a number and a title; the accession number marks Derwent's. In a
    # table of countries, PN and GA are two among many other codes.
    if "PN" in tags and tags & {"GA", "UT"} and len(tags & TAGS) >= len(tags - TAGS):
        return True
    written = {cell.strip('\ufeff" ').upper() for cell in cells}
    return "TI" in written and len(written & TAGS) >= _TELLING_TAGS


def separator_of(lines: Iterable[str]) -> str | None:
    """Return what separates the cells of an export's header, if these lines hold one."""
    for line in lines:
        for separator in "\t,;|":
            if (
                len(line) < _LONGEST_HEADER
                and separator in line
                and is_header(line.split(separator))
            ):
                return separator
    return None


def text_records(text: IO[str]) -> Iterator[tuple[int, Fields] | Remark]:
    """Read delimited text."""
    rest = lines_of(text)
    opening = list(islice(rest, HEADER_WITHIN))
    lines = chain(opening, rest)
    separator = separator_of(opening) or "\t"
    if separator == "\t":
        # Derwent quotes nothing, so a title may open with a quotation mark that never closes.
        rows = ([_unquoted(cell) for cell in line.rstrip("\n").split("\t")] for line in lines)
        return records(enumerate(rows, 1))
    csv.field_size_limit(MAX_RECORD)
    return records(enumerate(csv.reader(lines, delimiter=separator), 1))


def _unquoted(cell: str) -> str:
    match = _QUOTED.fullmatch(cell) if cell[:1] == '"' else None
    return match[1].replace('""', '"') if match else cell


def records(numbered: Iterator[tuple[int, list[str]]]) -> Iterator[tuple[int, Fields] | Remark]:
    """Read the numbered rows of delimited text or of a sheet."""
    header = next((row for _, row in numbered if is_header(row)), [])
    tags = [tag_of(cell) or f"column {place}" for place, cell in enumerate(header, 1)]
    needed = max((place for place, tag in enumerate(tags, 1) if tag in _ALWAYS_FILLED), default=0)
    for number, row in numbered:
        if row == header or not any(map(str.strip, row)):
            continue
        if any(map(str.strip, row[len(tags) :])):
            yield Remark(Message("patents.extra_cells"), number, failed=True)
        elif len(row) < needed:
            yield Remark(Message("patents.cut_off"), number, failed=True)
        else:
            cells = {tag: cell for tag, cell in zip(tags, row, strict=False) if cell}
            yield number, as_tagged(cells)
