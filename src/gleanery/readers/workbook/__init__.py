"""The sheets of a workbook in any format, with each cell as its user sees it."""

from __future__ import annotations

import zipfile
from collections.abc import Iterator
from contextlib import contextmanager

from gleanery.errors import FormatError, GleaneryError, LimitError
from gleanery.readers.cells import is_quantity
from gleanery.readers.files import ARCHIVE_DAMAGE, InputFile
from gleanery.readers.footers import has_total_word
from gleanery.readers.remarks import Tell, note
from gleanery.readers.sheet import Rows, Sheet
from gleanery.readers.sniff import OLE, ZIP, sample
from gleanery.readers.text import open_text
from gleanery.values.headings import hints_at

MAX_IN_MEMORY = 2**30
"""Unzipped bytes in a workbook of any format but XLSX, which is streamed."""
_HEADER_WITHIN = 10


def open_sheets(file: InputFile, tell: Tell) -> Iterator[Sheet]:
    """Yield every sheet, hidden ones too. Finish with one before asking for the next."""
    with _damage_named():
        for sheet in _sheets(file, tell):
            sheet.rows = _finished(sheet, sheet.rows, tell)
            yield sheet


def read_sheets(file: InputFile, tell: Tell) -> Iterator[tuple[str, Rows]]:
    """Yield the name and the numbered rows of each visible sheet."""
    for sheet in open_sheets(file, tell):
        if sheet.hidden:
            tell(note("readers.hidden_sheet", sheet=sheet.name))
        else:
            yield sheet.name, sheet.rows


@contextmanager
def _damage_named() -> Iterator[None]:
    try:
        yield
    except GleaneryError:
        raise
    # lxml's errors are SyntaxErrors. The others come of parts and indexes that are not there.
    except (SyntaxError, ValueError, LookupError, OverflowError, *ARCHIVE_DAMAGE) as error:
        raise FormatError("readers.broken_workbook", cause=error) from error


def _sheets(file: InputFile, tell: Tell) -> Iterator[Sheet]:
    """Each format's module loads its own libraries, so it is imported only when it is needed."""
    _, head, kind = sample(file)
    if kind == "html" or not head.startswith((ZIP, OLE, b"\t")):
        yield from _markup_sheets(file, is_page=kind == "html")
        return
    with file.open() as data:
        parts = zipfile.ZipFile(data).infolist() if head.startswith(ZIP) else []
        names = {part.filename for part in parts}
        data.seek(0)
        if parts and names.isdisjoint(("content.xml", "xl/workbook.bin")):
            from gleanery.readers.workbook import xlsx

            yield from xlsx.sheets(data)
            return
        from gleanery.readers.workbook import binary, ods

        _check_size(max(file.size, sum(part.file_size for part in parts)))
        if "xl/workbook.bin" in names:
            tell(note("readers.by_value"))
            yield from binary.xlsb_sheets(data)
        else:
            yield from ods.sheets(data) if parts else binary.xls_sheets(data)


def _markup_sheets(file: InputFile, *, is_page: bool) -> Iterator[Sheet]:
    from gleanery.readers.saved_page import open_page
    from gleanery.readers.workbook import markup

    if is_page:
        yield markup.html_sheet(open_page(file, ""))
        return
    _check_size(file.size)
    with open_text(file) as text:
        yield from markup.xml_sheets(text)


def _check_size(size: int) -> None:
    if size > MAX_IN_MEMORY:
        raise LimitError("readers.workbook_too_large", limit=MAX_IN_MEMORY >> 20)


def _finished(sheet: Sheet, rows: Rows, tell: Tell) -> Rows:
    """Mark each gap with an empty row, and copy a label that is merged downwards to its rows."""
    labels: list[tuple[int, int, str]] = []
    top_rows: list[list[str]] = []
    previous, has_told = 0, False
    with _damage_named():
        for number, cells in rows:
            if number > previous + 1 and previous:
                yield number - 1, []
            previous = number
            if number <= _HEADER_WITHIN:
                top_rows.append(cells)
            if labels:
                labels = [label for label in labels if label[0] >= number]
                cells = _with_labels(cells, labels)
            for _, left, bottom, _ in sheet.merges.get(number, ()):
                if bottom == number or left >= len(cells) or not cells[left].strip():
                    continue
                if _is_label(cells, left, top_rows):
                    labels.append((bottom, left, cells[left]))
                elif not has_told:
                    has_told = True
                    tell(note("readers.merged_number", line=number, text=cells[left]))
            yield number, cells


def _is_label(cells: list[str], column: int, top_rows: list[list[str]]) -> bool:
    """A whole number that opens its row names a group, as an order's number does."""
    if not is_quantity(cells[column]):
        return True
    if not cells[column].isdigit() or any(cells[:column]):
        return False
    above = (cell for row in top_rows for cell in row[column : column + 1])
    return not any(has_total_word(cell) or hints_at(cell, "amount") for cell in above)


def _with_labels(cells: list[str], labels: list[tuple[int, int, str]]) -> list[str]:
    """A row with nothing of its own stays empty: it is the lower half of a tall one."""
    if any(cells):
        for _, column, text in labels:
            cells += [""] * (column + 1 - len(cells))
            cells[column] = text
    return cells
