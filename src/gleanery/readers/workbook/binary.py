"""Excel's binary workbooks: XLS, with its formats, and XLSB, by value."""

from __future__ import annotations

import io
from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from typing import IO, Any

from gleanery.readers.sheet import Rows, Sheet
from gleanery.readers.workbook.number_formats import BUILT_IN, Formatter, formatter, general


def xls_sheets(binary: IO[bytes]) -> Iterator[Sheet]:
    import xlrd

    try:
        book = xlrd.open_workbook(
            file_contents=_records(binary),
            logfile=io.StringIO(),
            formatting_info=True,
            ragged_rows=True,
        )
    except Exception as error:  # Both libraries meet damage with whatever they happen to raise.
        raise ValueError(error) from error
    codes = {key: one.format_str or "" for key, one in book.format_map.items()}
    codes |= {key: code for key, code in BUILT_IN.items() if key >= 14 and key not in range(37, 45)}
    formats = [formatter(codes.get(xf.format_key, ""), bool(book.datemode)) for xf in book.xf_list]
    for page in book.sheets():
        sheet = Sheet(page.name, _xls_rows(page, formats), hidden=bool(page.visibility))
        for top, below, left, beyond in page.merged_cells:
            sheet.merge(top + 1, left, below, beyond - 1)
        for link in page.hyperlink_list:
            fragment = f"#{link.textmark}" if link.textmark else ""
            if link.type != "workbook" and isinstance(link.url_or_path, str):
                sheet.link(link.frowx + 1, link.fcolx, link.url_or_path + fragment)
        sheet.hidden_columns = [range(at, at + 1) for at, c in page.colinfo_map.items() if c.hidden]
        sheet.hidden_rows = sum(r.hidden for at, r in page.rowinfo_map.items() if at < page.nrows)
        yield sheet


def _records(binary: IO[bytes]) -> bytes:
    """Take the workbook out of its container, on which xlrd can loop for ever if it is damaged."""
    import olefile

    if not olefile.isOleFile(binary):
        return binary.read()
    with olefile.OleFileIO(binary) as container:
        name = "Workbook" if container.exists("Workbook") else "Book"
        return bytes(container.openstream(name).read())


def _xls_rows(page: Any, formats: list[Formatter]) -> Rows:
    import xlrd

    def shown(cell: Any) -> str:
        if cell.ctype in (xlrd.XL_CELL_NUMBER, xlrd.XL_CELL_DATE):
            return formats[int(cell.xf_index)](float(cell.value))
        if cell.ctype == xlrd.XL_CELL_ERROR:
            return str(xlrd.error_text_from_code.get(cell.value, "#N/A"))
        is_flag = cell.ctype == xlrd.XL_CELL_BOOLEAN
        return str(bool(cell.value)).lower() if is_flag else str(cell.value)

    for index in range(page.nrows):
        yield index + 1, list(map(shown, page.row(index)))


def xlsb_sheets(binary: IO[bytes]) -> Iterator[Sheet]:
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    try:
        with CalamineWorkbook.from_filelike(binary) as book:
            for about in book.sheets_metadata:
                if about.typ != SheetTypeEnum.WorkSheet:
                    continue
                page = book.get_sheet_by_name(about.name, load_merged_cells=True)
                values = page.to_python(skip_empty_area=False, preserve_errors=True)
                rows = enumerate((list(map(_by_value, row)) for row in values), 1)
                sheet = Sheet(about.name, rows, hidden=about.visible != SheetVisibleEnum.Visible)
                for (top, left), (bottom, right) in page.merged_cell_ranges:
                    sheet.merge(top + 1, left, bottom + 1, right)
                yield sheet
    except CalamineError as error:
        raise ValueError(error) from error


def _by_value(cell: object) -> str:
    if isinstance(cell, float):
        return general(cell)
    if isinstance(cell, timedelta):
        return formatter("[h]:mm")(cell / timedelta(1))
    if isinstance(cell, datetime):
        return cell.isoformat(" ", "seconds").removesuffix(" 00:00:00")
    if isinstance(cell, date | time):
        return cell.isoformat()
    return str(cell).lower() if isinstance(cell, bool) else str(getattr(cell, "value", cell))
