"""Writing Excel workbooks as a stream (ECMA-376). Text stays text: no cell is ever a formula."""

from __future__ import annotations

import re
import unicodedata
import zipfile
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from datetime import datetime, timedelta
from functools import lru_cache
from itertools import chain, islice
from typing import IO, BinaryIO, NamedTuple
from urllib.parse import quote

from gleanery.errors import LimitError
from gleanery.export import xlsx_parts as parts
from gleanery.export.xlsx_parts import Styles, column_letters, escaped
from gleanery.messages import Message

Cell = str | float | datetime | None

# Excel's own limits.
MAX_ROWS = 1_048_576
MAX_COLUMNS = 16_384
MAX_CELL = 32_767
MAX_LINKS = 65_530
_MAX_URL = 2079
_FIRST_DAY = datetime(1900, 3, 1)  # Excel has no earlier dates that it counts correctly.

# A part of over 2 GB needs ZIP64, which LibreOffice before 7.6 cannot open.
_MAX_SHEET_BYTES = 1_500_000_000
_BATCH = 200
"""Rows that are written at once. The first batch sets the columns' widths."""
_WIDEST = 50
_FILTER_BUTTON = 3
"""The width that it takes from a heading."""

_NOT_IN_SHEET_NAMES = re.compile(r"[\[\]:*?/\\'\x00-\x1f]")
_WEB_URL = re.compile(r"https?://\w[\w.-]*(?::\d{1,5})?(?:[/?#][^\s\0-\x1f]*)?", re.IGNORECASE)
_NEEDS_CARE = re.compile(r"[&<>\0-\x08\x0b-\x1f\ufffe\uffff]|_x[0-9A-Fa-f]{4}_").search
_TEXT = ' t="inlineStr"><is><t xml:space="preserve">{}</t></is></c>'
_OPEN_TEXT, _CLOSE_TEXT = _TEXT.split("{}")


class OutputSheet(NamedTuple):
    name: str
    header: Sequence[str]
    rows: Iterable[Sequence[Cell]]
    hidden: Collection[int] = ()
    """The positions of the columns to fold away."""
    number_formats: Mapping[int, str] = {}


def write_xlsx(file: BinaryIO, sheets: Iterable[OutputSheet]) -> list[str]:
    """Write the sheets, and return a note on each thing that Excel's limits forced."""
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=2) as package:
        book = _Book(package)
        notes = [note for sheet in sheets for note in book.add(sheet)]
        for name, xml in parts.workbook(book.filter_ranges, book.styles):
            package.writestr(name, xml)
    return notes


class _Book:
    def __init__(self, package: zipfile.ZipFile) -> None:
        self._package = package
        self.styles = Styles()
        self.filter_ranges: dict[str, tuple[str, int]] = {}
        """The last column and row of each sheet, by its name."""
        self._links: list[tuple[str, str]] = []
        self._cut = self._unlinked = 0
        self._date = lru_cache(maxsize=4096)(self._date_cell)

    def add(self, sheet: OutputSheet) -> Iterator[str]:
        if len(sheet.header) > MAX_COLUMNS:
            raise LimitError("export.too_many_columns", limit=MAX_COLUMNS)
        self._cut = self._unlinked = count = 0
        rows = iter(sheet.rows)
        while (head := list(islice(rows, min(_BATCH, MAX_ROWS - 1)))) or not count:
            count += 1
            self._add_worksheet(sheet, head, rows)
        if count > 1:
            yield Message("export.several_sheets", limit=MAX_ROWS, name=sheet.name, count=count)
        if self._cut:
            yield Message("export.cells_cut", count=self._cut, name=sheet.name, limit=MAX_CELL)
        if self._unlinked:
            yield Message("export.unlinked", count=self._unlinked, name=sheet.name, limit=MAX_LINKS)

    def _add_worksheet(
        self, sheet: OutputSheet, head: list[Sequence[Cell]], rest: Iterator[Sequence[Cell]]
    ) -> None:
        number, self._links = len(self.filter_ranges) + 1, []
        widths = [
            _column_width(name, cells) for name, *cells in zip(sheet.header, *head, strict=False)
        ]
        with self._package.open(parts.SHEET.format(number), "w") as part:
            part.write(parts.sheet_start(widths, sheet.hidden).encode())
            last_row = self._write_rows(part, sheet, chain(head, rest))
            corner = column_letters(max(len(sheet.header) - 1, 0)), last_row
            part.write(parts.sheet_end(corner, [cell for cell, _ in self._links]).encode())
        if self._links:
            links = parts.sheet_links([url for _, url in self._links])
            self._package.writestr(parts.SHEET_LINKS.format(number), links)
        self.filter_ranges[self._free_name(sheet.name)] = corner

    def _free_name(self, wanted: str) -> str:
        taken = {name.lower() for name in self.filter_ranges} | {"history"}
        stem = _within(_NOT_IN_SHEET_NAMES.sub("_", wanted), 26) or "records"
        names = chain([stem], (f"{stem} {number}" for number in range(2, len(taken) + 2)))
        return next(name for name in names if name.lower() not in taken)

    def _write_rows(
        self, part: IO[bytes], sheet: OutputSheet, rows: Iterator[Sequence[Cell]]
    ) -> int:
        """Write the header and as many rows as fit, and return the number of the last."""
        letters = list(map(column_letters, range(len(sheet.header))))
        row_xml = "".join(f'<c r="{name}{{0}}"{{{at}}}' for at, name in enumerate(letters, 1))
        # With a height of its own, a row stays one line high, and its longer cells are clipped.
        row_of = f'<row r="{{0}}" ht="16" customHeight="1">{row_xml}</row>'.format
        heading = self.styles.HEADER + _TEXT
        names = (heading.format(escaped(self._fitted(name))) for name in sheet.header)
        size, last = part.write(row_of(1, *names).encode()), 1
        while size < _MAX_SHEET_BYTES and (
            batch := list(islice(rows, min(_BATCH, MAX_ROWS - last)))
        ):
            numbers = range(last + 1, last + 1 + len(batch))
            columns = (
                self._column(sheet, at, cells, numbers)
                for at, cells in enumerate(zip(*batch, strict=True))
            )
            size += part.write("".join(map(row_of, numbers, *columns)).encode())
            last += len(batch)
        return last

    def _column(self, sheet: OutputSheet, at: int, cells: Sequence[Cell], rows: range) -> list[str]:
        """Return the XML of each cell, from after its reference."""
        texts = [cell for cell in cells if isinstance(cell, str)]
        joined = " ".join(texts)
        is_long = len(joined) > MAX_CELL // 2 and max(map(len, texts)) > MAX_CELL // 2
        shown = cells
        if is_long or _NEEDS_CARE(joined):
            shown = [escaped(self._fitted(c)) if isinstance(c, str) else c for c in cells]
        style = self.styles.number(sheet.number_formats.get(at, "General"))
        xml = [
            "/>"
            if cell is None or cell == ""
            else f"{_OPEN_TEXT}{cell}{_CLOSE_TEXT}"
            if isinstance(cell, str)
            else self._date(cell)
            if isinstance(cell, datetime)
            else f"{style}><v>{cell:.16g}</v></c>"
            for cell in shown
        ]
        may_link = "://" in joined and at not in sheet.hidden
        for index, cell in enumerate(cells) if may_link or "\n" in joined else ():
            if isinstance(cell, str) and "\n" in cell:  # Unwrapped, it spills over the rows above.
                xml[index] = self.styles.WRAPPED + xml[index]
            elif isinstance(cell, str) and may_link and self._link(cell, at, rows[index]):
                xml[index] = self.styles.LINK + xml[index]
        return xml

    def _link(self, text: str, column: int, row: int) -> bool:
        """Link a cell that is a web URL. Other schemes can run programs or open local files."""
        if len(text) > _MAX_URL or not _WEB_URL.fullmatch(text):
            return False
        if len(self._links) == MAX_LINKS:
            self._unlinked += 1
            return False
        url = quote(text, safe="%/:?#[]@!$&'()*+,;=")
        if fits := len(url) <= _MAX_URL:
            self._links.append((f"{column_letters(column)}{row}", url))
        return fits

    def _date_cell(self, moment: datetime) -> str:
        if moment < _FIRST_DAY:
            return _TEXT.format(moment.isoformat(" ").removesuffix(" 00:00:00"))
        style = self.styles.number("yyyy-mm-dd" + " hh:mm" * bool(moment.hour or moment.minute))
        return f"{style}><v>{(moment - datetime(1899, 12, 30)) / timedelta(1):.16g}</v></c>"

    def _fitted(self, text: str) -> str:
        if len(text) <= MAX_CELL // 2 or _within(text, MAX_CELL) == text:
            return text
        self._cut += 1
        return _within(text, MAX_CELL - 1) + "…"


def _within(text: str, limit: int) -> str:
    """Cut text to a length as Excel counts it, in UTF-16 units."""
    return text[:limit].encode("utf-16-le")[: 2 * limit].decode("utf-16-le", "ignore")


def _column_width(heading: str, cells: Sequence[Cell]) -> int:
    """Fit the heading and nine texts in ten, but every number, which would show as ###."""
    texts = sorted(_width(cell) for cell in cells if cell and isinstance(cell, str)) or [0]
    values = [_width(cell) for cell in cells if not isinstance(cell, str | None)]
    widest = max(_width(heading) + _FILTER_BUTTON, texts[len(texts) * 9 // 10], *values)
    return min(widest + 2, _WIDEST)


def _width(cell: Cell) -> int:
    if isinstance(cell, datetime):
        return len("2025-06-30 08:00" if cell.hour or cell.minute else "2025-06-30")
    shown = cell[:_WIDEST] if isinstance(cell, str) else f"{cell:,.2f}"
    return len(shown) + sum(unicodedata.east_asian_width(character) in "WF" for character in shown)
