"""Tables in CSV, TSV and XLSX files, found among the titles and totals that people add."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice
from statistics import median_high
from typing import NamedTuple

from gleanery.readers import delimited, workbook
from gleanery.readers.files import InputFile
from gleanery.readers.remarks import Tell, loss, note
from gleanery.readers.sniff import sample
from gleanery.strings import collapse_spaces
from gleanery.values.headings import split_heading
from gleanery.values.infer import infer

Rows = Iterator[tuple[int, list[str]]]
"""Rows, each with its line or row number."""

_HEAD = 50
_TOTAL = re.compile(r"(?:grand )?totals?:?|sum|[合总總小] *[计計][:：]?", re.IGNORECASE)
_YEAR_OR_MONTH = re.compile(r"(?:19|20)\d\d(?:[-/年]\d\d?月?)?")


class FileTable(NamedTuple):
    """A header, and rows of the same width. `sheet` is "" in a CSV file."""

    sheet: str
    header: list[str]
    rows: Rows


def sheets(file: InputFile, tell: Tell) -> Iterator[tuple[str, Rows]]:
    """Yield each sheet's name and its rows as they stand, trimmed, less the empty ones.

    What is wrong with a row goes to `tell`; what is wrong with the file raises `FormatError` or
    `LimitError`, with a message that is meant to follow the file's name.
    """
    if sample(file).kind == "workbook":
        for name, rows in workbook.read_sheets(file, tell):
            yield name, _trimmed(rows)
    else:
        yield "", _trimmed(delimited.read_rows(file, tell))


def tables(file: InputFile, tell: Tell) -> Iterator[FileTable]:
    """Yield the table of each sheet. Finish with one before asking for the next."""
    lists: list[FileTable] = []
    found = False
    for sheet, rows in sheets(file, tell):
        table = _table(sheet, rows, tell)
        if table and len(table.header) > 1:
            found = True
            yield table
        elif table:
            lists.append(table)
    # Beside a real table, a sheet with one column is somebody's notes.
    for table in lists:
        if found:
            tell(note("readers.notes_sheet", sheet=table.sheet))
        else:
            yield table


def _trimmed(rows: Rows) -> Rows:
    for line, row in rows:
        cells = list(map(str.strip, row))
        if any(cells):
            yield line, cells


def _table(sheet: str, rows: Rows, tell: Tell) -> FileTable | None:
    head = list(islice(rows, _HEAD))
    if not head:
        return None
    start = _first_row([row for _, row in head])
    for line, row in head[:start]:
        tell(note("readers.above_header", line=line, text=" ".join(row).strip()[:60]))
    (line, header), body = head[start], head[start + 1 :]
    if _is_data(header, [row for _, row in body]):
        tell(note("readers.no_header", line=line))
        header, body = [""] * len(header), head[start:]
    elif body and "" in body[0][1] and _is_units(body[0][1]):
        tell(note("readers.units_row", line=body[0][0]))
        units = body.pop(0)[1] + [""] * len(header)
        header = [
            f"{n} ({u.strip('()[]（）')})" if u else n for n, u in zip(header, units, strict=False)
        ]
    # Columns with no heading count only as far as the first rows fill them.
    width = max(_extent(row) for row in [header, *(row[: len(header)] for _, row in body)])
    margin = min(_margin(row) for row in [header, *(row for _, row in body)])
    names = [collapse_spaces(name) for name in header[margin:width]]
    names = [name or f"column {position}" for position, name in enumerate(names, 1)]
    return FileTable(sheet, names, _body(chain(body, rows), header[:width], margin, tell))


def _extent(row: list[str]) -> int:
    return max((position for position, cell in enumerate(row, 1) if cell), default=0)


def _margin(row: list[str]) -> int:
    return next((position for position, cell in enumerate(row) if cell), len(row))


def _filled(row: list[str]) -> int:
    return len(row) - row.count("")


def _first_row(head: list[list[str]]) -> int:
    """Find where the table starts: titles and notes above it fill fewer cells than its rows."""
    usual = median_high([count for count in map(_filled, head) if count > 1] or [1])
    if 2 * sum(_filled(row) > 1 for row in head) < len(head) and _filled(head[-1]) == 1:
        return 0
    for index, row in enumerate(head[:-1]):
        below = head[index + 1]
        # The line under a sparse one is the real header if it names more columns, in words.
        outdone = _filled(below) > _filled(row) and _names_columns(below, head[index + 2 :])
        if _filled(row) >= usual or (_filled(row) > max(1, usual / 2) and not outdone):
            return index
    return len(head) - 1


def _typed_columns(body: list[list[str]]) -> list[int]:
    width = Counter(map(len, body)).most_common(1)[0][0] if body else 0
    columns = zip(*(row for row in body if len(row) == width), strict=True)
    return [position for position, cells in enumerate(columns) if infer(cells).kind != "text"]


def _is_value(cell: str) -> bool:
    return (cell.isdigit() or infer([cell]).kind != "text") and not _YEAR_OR_MONTH.fullmatch(cell)


def _names_columns(row: list[str], body: list[list[str]]) -> bool:
    above = [row[position] for position in _typed_columns(body) if position < len(row)]
    return bool(above) and all(cell and infer([cell]).kind == "text" for cell in above)


def _is_data(row: list[str], body: list[list[str]]) -> bool:
    typed = [position for position in _typed_columns(body) if position < len(row)]
    return bool(typed) and all(_is_value(row[position]) for position in typed)


def _is_units(row: list[str]) -> bool:
    return all(split_heading(f"({cell.strip('()[]（）')})").name == "" for cell in row if cell)


def _body(rows: Rows, header: list[str], margin: int, tell: Tell) -> Rows:
    width = len(header)
    for line, row in rows:
        if len(row) != width:
            if any(row[width:]) or (len(row) == 1 and width > 2):
                tell(loss("readers.wrong_width", line=line, cells=_extent(row), width=width))
                continue
            if len(row) < width:
                tell(note("readers.short_row", line=line, cells=len(row), width=width))
            row = (row + [""] * width)[:width]
        if row == header:
            tell(note("readers.repeated_header", line=line))
        elif "" in row and _is_total(row):
            tell(note("readers.total", line=line))
        elif margin and any(row[:margin]):
            tell(loss("readers.left_of_table", line=line))
        else:
            yield line, row[margin:] if margin else row


def _is_total(row: list[str]) -> bool:
    label, *sums = filter(None, row)
    return bool(_TOTAL.fullmatch(label)) and all(infer([cell]).kind != "text" for cell in sums)
