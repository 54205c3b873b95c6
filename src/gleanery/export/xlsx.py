"""Writing Excel workbooks, a row at a time. Text stays text: no cell is ever a formula."""

from __future__ import annotations

import re
import tempfile
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from itertools import chain, islice
from typing import Any, BinaryIO, NamedTuple

import xlsxwriter

from gleanery.errors import LimitError
from gleanery.messages import Message

Cell = str | float | datetime | None

# Excel's own limits.
MAX_ROWS = 1_048_576
MAX_COLUMNS = 16_384
MAX_CELL = 32_767

_NOT_IN_SHEET_NAMES = re.compile(r"[\[\]:*?/\\'\x00-\x1f]")
_FIRST_DAY = datetime(1900, 3, 1)  # Excel has no earlier dates that it counts correctly.


class Sheet(NamedTuple):
    name: str
    header: Sequence[str]
    rows: Iterable[Sequence[Cell]]


def write_xlsx(file: BinaryIO, sheets: Iterable[Sheet]) -> list[str]:
    """Write the sheets, and return a note on each thing that Excel's limits forced."""
    with tempfile.TemporaryDirectory(prefix="gleanery-", ignore_cleanup_errors=True) as scratch:
        book = _Book(file, scratch)
        notes = [note for sheet in sheets for note in book.add(sheet)]
        try:
            book.workbook.close()
        except xlsxwriter.exceptions.FileCreateError as error:
            raise error.args[0] from None  # The OSError that it wraps.
    return notes


class _Book:
    def __init__(self, file: BinaryIO, scratch: str) -> None:
        options = {"constant_memory": True, "tmpdir": scratch, "use_zip64": True}
        self.workbook = xlsxwriter.Workbook(file, options)
        self._bold = self.workbook.add_format({"bold": True, "bottom": 1})
        self._day = self.workbook.add_format({"num_format": "yyyy-mm-dd"})
        self._moment = self.workbook.add_format({"num_format": "yyyy-mm-dd hh:mm"})
        self._cut = 0

    def add(self, sheet: Sheet) -> Iterator[str]:
        if len(sheet.header) > MAX_COLUMNS:
            raise LimitError("export.too_many_columns", limit=MAX_COLUMNS)
        self._cut = parts = 0
        rows = iter(sheet.rows)
        while (head := list(islice(rows, min(200, MAX_ROWS - 1)))) or not parts:
            parts += 1
            page = self._start(sheet, head)
            page.autofilter(
                0,
                0,
                self._fill(page, islice(chain(head, rows), MAX_ROWS - 1), 1),
                max(len(sheet.header) - 1, 0),
            )
        if parts > 1:
            yield Message("export.several_sheets", limit=MAX_ROWS, name=sheet.name, count=parts)
        if self._cut:
            yield Message("export.cells_cut", count=self._cut, name=sheet.name, limit=MAX_CELL)

    def _start(self, sheet: Sheet, head: list[Sequence[Cell]]) -> Any:
        page = self.workbook.add_worksheet(self._free_name(sheet.name))
        page.freeze_panes(1, 0)
        for column, cells in enumerate(zip(sheet.header, *head, strict=False)):
            page.set_column(column, column, min(max(map(_width, cells)) + 3, 50))
            page.write_string(0, column, sheet.header[column], self._bold)
        return page

    def _free_name(self, wanted: str) -> str:
        taken = {page.name.lower() for page in self.workbook.worksheets()} | {"history"}
        stem = _within(_NOT_IN_SHEET_NAMES.sub("_", wanted), 26) or "records"
        names = chain([stem], (f"{stem} {number}" for number in range(2, len(taken) + 2)))
        return next(name for name in names if name.lower() not in taken)

    def _fill(self, page: Any, rows: Iterable[Sequence[Cell]], first: int) -> int:
        """Write the rows, and return the index of the last."""
        index = first - 1
        write_string, write_number = page.write_string, page.write_number
        for index, row in enumerate(rows, first):
            for column, cell in enumerate(row):
                if isinstance(cell, str):
                    if len(cell) > MAX_CELL // 2:
                        write_string(index, column, self._fitted(cell))
                    elif cell:
                        write_string(index, column, cell)
                elif isinstance(cell, datetime):
                    self._write_date(page, index, column, cell)
                elif cell is not None:
                    write_number(index, column, cell)
        return index

    def _write_date(self, page: Any, row: int, column: int, moment: datetime) -> None:
        if moment < _FIRST_DAY:
            page.write_string(row, column, moment.isoformat(" ").removesuffix(" 00:00:00"))
        else:
            style = self._moment if moment.hour or moment.minute else self._day
            page.write_datetime(row, column, moment, style)

    def _fitted(self, text: str) -> str:
        if _within(text, MAX_CELL) == text:
            return text
        self._cut += 1
        return _within(text, MAX_CELL - 1) + "…"


def _within(text: str, limit: int) -> str:
    """Cut text to a length as Excel counts it, in UTF-16 units."""
    return text[:limit].encode("utf-16-le")[: 2 * limit].decode("utf-16-le", "ignore")


def _width(cell: Cell) -> int:
    shown = "" if cell is None else str(cell).removesuffix(" 00:00:00")[:50]
    return len(shown) + sum(unicodedata.east_asian_width(character) in "WF" for character in shown)
