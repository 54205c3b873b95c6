"""OpenDocument spreadsheets (ODF 1.3), as LibreOffice saves them."""

from __future__ import annotations

import zipfile
from collections.abc import Iterator
from typing import IO

from lxml import etree

from gleanery.errors import LimitError
from gleanery.readers.sheet import MAX_WIDTH, Rows, Sheet, spread
from gleanery.readers.workbook.number_formats import formatter

MAX_CELLS = 30_000_000
"""Filled cells in a sheet, which a few bytes can ask for by repeating one."""

_ODF = "urn:oasis:names:tc:opendocument:xmlns"
_OFFICE, _TABLE, _TEXT, _STYLE, _NUMBER = (
    f"{{{_ODF}:{name}:1.0}}" for name in ("office", "table", "text", "style", "datastyle")
)
_HREF = "{http://www.w3.org/1999/xlink}href"
_NUMBER_STYLES = [f"{_NUMBER}{kind}-style" for kind in ("number", "currency", "percentage")]
_STYLES = [f"{_STYLE}style", *_NUMBER_STYLES]
_SHEET, _COLUMN, _ROW = (f"{_TABLE}table{part}" for part in ("", "-column", "-row"))
_WHITE_SPACE = {f"{_TEXT}s": " ", f"{_TEXT}tab": "\t", f"{_TEXT}line-break": "\n"}

_Events = Iterator[tuple[str, etree._Element]]


def sheets(binary: IO[bytes]) -> Iterator[Sheet]:
    with zipfile.ZipFile(binary) as package, package.open("content.xml") as content:
        styles = _Styles()
        if "styles.xml" in package.namelist():
            for _, style in etree.iterparse(package.open("styles.xml"), tag=_STYLES):
                styles.add(style)
        events = etree.iterparse(content, ("start", "end"), tag=[*_STYLES, _SHEET, _COLUMN, _ROW])
        for event, element in events:
            if event == "end" and element.tag in _STYLES:
                styles.add(element)
            elif event == "end":
                element.clear()
            elif element.tag == _SHEET:
                hidden = element.get(f"{_TABLE}style-name") in styles.hidden
                sheet = Sheet(element.get(f"{_TABLE}name", ""), hidden=hidden)
                sheet.rows = _rows(sheet, events, styles)
                yield sheet


class _Styles:
    """Translates number styles into Excel's format codes."""

    def __init__(self) -> None:
        self.hidden: set[str] = set()
        self._codes: dict[str | None, str] = {}
        self._inherited: dict[str | None, str | None] = {}

    def add(self, style: etree._Element) -> None:
        name = style.get(f"{_STYLE}name", "")
        if style.tag in _NUMBER_STYLES:
            # The style is for negative numbers if it hands the others to another.
            maps = (one.get(f"{_STYLE}apply-style-name") for one in style.iter(f"{_STYLE}map"))
            own = "".join(map(_format_code, style))
            self._codes[name] = ";".join([*(self._codes.get(one, "") for one in maps), own])
        elif any(one.get(f"{_TABLE}display") == "false" for one in style):
            self.hidden.add(name)
        else:
            parent = self._inherited.get(style.get(f"{_STYLE}parent-style-name"))
            self._inherited[name] = style.get(f"{_STYLE}data-style-name", parent)

    def code(self, name: str | None) -> str:
        return self._codes.get(self._inherited.get(name), "")


def _format_code(part: etree._Element) -> str:
    if part.tag == f"{_NUMBER}number":
        if part.get(f"{_NUMBER}display-factor") or len(part):
            return "0,"  # Scaled or patterned, and so given as it is.
        decimals = part.get(f"{_NUMBER}min-decimal-places") or part.get(f"{_NUMBER}decimal-places")
        digits = "0" * min(int(part.get(f"{_NUMBER}min-integer-digits", 1)), 30)
        grouping = "#," * (part.get(f"{_NUMBER}grouping") == "true")
        return f"{grouping}#{digits}.{'0' * min(int(decimals or 0), 30)}#"
    if part.tag in (f"{_NUMBER}text", f"{_NUMBER}currency-symbol"):
        return "".join(c if c == "%" else f"\\{c}" for c in part.text or "")
    return ""


def _rows(sheet: Sheet, events: _Events, styles: _Styles) -> Rows:
    column_styles: list[str | None] = []
    number, total = 1, 0
    for event, element in events:
        if event == "start":
            continue
        if element.tag == _SHEET:
            return
        is_hidden = element.get(f"{_TABLE}visibility", "visible") != "visible"
        if element.tag == _COLUMN:
            first, count = len(column_styles), min(_count(element, "columns-repeated"), MAX_WIDTH)
            column_styles += [element.get(f"{_TABLE}default-cell-style-name")] * count
            sheet.hidden_columns += [range(first, first + count)] * is_hidden
            continue
        cells = spread(_cells(sheet, number, element, styles, column_styles), "")
        count = _count(element, "rows-repeated")
        element.clear()
        if cells:
            if (total := total + count * len(cells)) > MAX_CELLS:
                raise LimitError("readers.sheet_too_large", limit=MAX_CELLS)
            sheet.hidden_rows += count * is_hidden
            yield from ((one, cells.copy()) for one in range(number, number + count))
        number += count


def _cells(
    sheet: Sheet, number: int, row: etree._Element, styles: _Styles, defaults: list[str | None]
) -> Iterator[tuple[int, str]]:
    column = 0
    for cell in row:
        count = _count(cell, "columns-repeated")
        style = cell.get(f"{_TABLE}style-name", defaults[column] if column < len(defaults) else "")
        if cell.tag == f"{_TABLE}table-cell" and (text := _shown(cell, styles.code(style))):
            down, across = _count(cell, "rows-spanned"), _count(cell, "columns-spanned")
            sheet.merge(number, column, number + down - 1, column + across - 1)
            sheet.link(number, column, next((a.get(_HREF) for a in cell.iter(f"{_TEXT}a")), None))
            yield from ((column + copy, text) for copy in range(min(count, MAX_WIDTH)))
        column += count


def _count(element: etree._Element, what: str) -> int:
    return int(element.get(f"{_TABLE}number-{what}", 1))


def _shown(cell: etree._Element, code: str) -> str:
    kind = cell.get(f"{_OFFICE}value-type")
    if kind in ("float", "percentage", "currency"):
        return formatter(code)(float(cell.get(f"{_OFFICE}value", "")))
    if kind in ("date", "boolean"):
        return cell.get(f"{_OFFICE}{kind}-value", "").replace("T", " ").removesuffix(" 00:00:00")
    return "\n".join(map(_text, cell.iterfind(f"{_TEXT}p")))


def _text(element: etree._Element) -> str:
    space = _WHITE_SPACE.get(str(element.tag), "") * min(int(element.get(f"{_TEXT}c", 1)), 1000)
    return space + (element.text or "") + "".join(_text(c) + (c.tail or "") for c in element)
