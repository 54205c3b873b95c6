"""Rows of a spreadsheet, as the text that its cells show."""

from __future__ import annotations

import re
import zipfile
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, datetime, time
from typing import IO

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from gleanery.errors import FormatError, LimitError
from gleanery.readers.files import InputFile
from gleanery.readers.remarks import Tell, note

MAX_UNPACKED = 2**30
"""Bytes in a workbook once unzipped."""
MAX_CELLS = 30_000_000
"""Cells from A1 to a sheet's far corner, each of which takes memory even when it is empty."""

_FILLED_ROW = re.compile(rb' r="[A-Z]{1,3}(\d{1,7})"[^>/]*>')
_FILLED_PAST_Z = re.compile(rb' r="([A-Z]{2,3})\d+"[^>/]*>')


def read_sheets(
    file: InputFile, tell: Tell
) -> Iterator[tuple[str, Iterator[tuple[int, list[str]]]]]:
    """Yield the name and the numbered rows of each visible sheet."""
    try:
        with file.open() as binary, _loaded(binary) as workbook:
            for sheet in workbook.sheets_metadata:
                if sheet.visible != SheetVisibleEnum.Visible:
                    tell(note("readers.hidden_sheet", sheet=sheet.name))
                elif sheet.typ == SheetTypeEnum.WorkSheet:
                    merges = file.suffix != ".ods"
                    cells = workbook.get_sheet_by_name(sheet.name, load_merged_cells=merges)
                    yield sheet.name, _rows(cells, cells.merged_cell_ranges if merges else [])
    except CalamineError as error:
        raise FormatError("readers.broken_workbook", cause=error) from error


def _loaded(binary: IO[bytes]) -> CalamineWorkbook:
    """Refuse a workbook that would not fit in memory."""
    if zipfile.is_zipfile(binary):
        with zipfile.ZipFile(binary) as archive:
            if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED:
                raise LimitError("readers.workbook_too_large", limit=MAX_UNPACKED >> 20)
            for name in archive.namelist():
                if "worksheets/" in name and name.endswith(".xml"):
                    _check_extent(archive, name)
    binary.seek(0)
    return CalamineWorkbook.from_filelike(binary)


def _check_extent(archive: zipfile.ZipFile, name: str) -> None:
    columns = rows = 0
    with archive.open(name) as part:
        while block := part.read(2**20) + part.readline(64):
            # Columns A to Z are within the limit, however many rows they have.
            columns = max([columns, *map(_column_number, set(_FILLED_PAST_Z.findall(block)))])
            if columns:
                rows = max([rows, *map(int, _FILLED_ROW.findall(block))])
            if rows * columns > MAX_CELLS:
                raise LimitError(
                    "readers.sheet_too_large", rows=rows, columns=columns, limit=MAX_CELLS
                )


def _column_number(letters: bytes) -> int:
    return int(sum((code - 64) * 26**place for place, code in enumerate(reversed(letters))))


def _rows(
    sheet: CalamineSheet, merges: list[tuple[tuple[int, int], tuple[int, int]]]
) -> Iterator[tuple[int, list[str]]]:
    if sheet.start is None:
        return
    # A cell merged downwards belongs to each of its rows.
    starting = defaultdict(list)
    for (top, left), (bottom, _) in merges:
        starting[top].append((left - sheet.start[1], bottom))
    spanning: list[tuple[int, int, str]] = []
    rows: Iterable[Sequence[object]] = sheet.iter_rows(preserve_errors=True)
    for index, cells in enumerate(rows):
        row = [cell if type(cell) is str else _shown(cell) for cell in cells]
        if merges:
            spanning = [span for span in spanning if span[1] >= index]
            spanning += [(c, end, row[c]) for c, end in starting[index] if 0 <= c < len(row)]
            for column, _, text in spanning:
                row[column] = text
        yield index + 1, row


def _shown(cell: object) -> str:
    if isinstance(cell, float):
        return str(int(cell)) if cell.is_integer() and abs(cell) < 1e18 else f"{cell:.15g}"
    if isinstance(cell, datetime):
        return cell.isoformat(" ", "seconds").removesuffix(" 00:00:00")
    if isinstance(cell, date | time):
        return cell.isoformat()
    if isinstance(cell, CellError):
        return cell.value
    return str(cell).lower() if isinstance(cell, bool) else str(cell)
