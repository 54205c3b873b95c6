"""The markup that sites send under the name .xls: Excel 2003 XML, and tables in HTML."""

from __future__ import annotations

from collections.abc import Iterator
from typing import IO

from lxml import etree
from selectolax.lexbor import LexborNode

from gleanery.pages.page import Page
from gleanery.pages.text import text_of
from gleanery.readers.sheet import MAX_WIDTH, Rows, Sheet, spread
from gleanery.readers.workbook.number_formats import formatter

_SS = "{urn:schemas-microsoft-com:office:spreadsheet}"
_NAMED_FORMATS = {
    "Percent": "0.00%",
    "Fixed": "0.00",
    "Standard": "#,##0.00",
    "Currency": "#,##0.00",
    "Euro Currency": "€#,##0.00",
}
_BLOCK = 2**19


def xml_sheets(text: IO[str]) -> Iterator[Sheet]:
    codes: dict[str | None, str] = {}
    for element in _elements(text):
        if element.tag == f"{_SS}Style":
            stated = (one.get(f"{_SS}Format", "") for one in element.iter(f"{_SS}NumberFormat"))
            code = next(stated, codes.get(element.get(f"{_SS}Parent"), ""))
            # Any other name, such as "Short Date" or "Yes/No", leaves the value as it is.
            is_name = code[:1].isupper() and code.replace(" ", "").replace("/", "").isalpha()
            codes[element.get(f"{_SS}ID")] = _NAMED_FORMATS.get(code, "" if is_name else code)
        else:
            hidden = "Hidden" in element.findtext("{*}WorksheetOptions/{*}Visible", "")
            sheet = Sheet(element.get(f"{_SS}Name", ""), hidden=hidden)
            sheet.rows = _xml_rows(sheet, element, codes)
            yield sheet
            element.clear()


def _elements(text: IO[str]) -> Iterator[etree._Element]:
    parser = etree.XMLPullParser(tag=[f"{_SS}Style", f"{_SS}Worksheet"])
    block = text.read(_BLOCK).lstrip()  # Templates leave a blank line above the declaration.
    while block:
        parser.feed(block)
        yield from (element for _, element in parser.read_events())
        block = text.read(_BLOCK)
    parser.close()


def _xml_rows(sheet: Sheet, page: etree._Element, codes: dict[str | None, str]) -> Rows:
    column_styles: dict[int, str | None] = {}
    for first, last, column in _placed(page.iter(f"{_SS}Column"), "Span"):
        span = range(first - 1, min(last, MAX_WIDTH))
        column_styles |= dict.fromkeys(span, column.get(f"{_SS}StyleID"))
        sheet.hidden_columns += [span] * (column.get(f"{_SS}Hidden") == "1")
    for number, _, row in _placed(page.iter(f"{_SS}Row"), "Span"):
        sheet.hidden_rows += row.get(f"{_SS}Hidden") == "1"
        cells = []
        for first, last, cell in _placed(row.iterfind(f"{_SS}Cell"), "MergeAcross"):
            if (data := cell.find(f"{_SS}Data")) is not None:
                style = cell.get(f"{_SS}StyleID", column_styles.get(first - 1))
                cells.append((first - 1, _xml_text(data, codes.get(style, ""))))
                down = int(cell.get(f"{_SS}MergeDown", 0))
                sheet.merge(number, first - 1, number + down, last - 1)
                sheet.link(number, first - 1, cell.get(f"{_SS}HRef"))
        yield number, spread(cells, "")


def _placed(
    elements: Iterator[etree._Element], span: str
) -> Iterator[tuple[int, int, etree._Element]]:
    """Yield the first and last place of each, from 1. It follows the one before, unless it says."""
    last = 0
    for element in elements:
        first = int(element.get(f"{_SS}Index", last + 1))
        last = first + int(element.get(_SS + span, 0))
        yield first, last, element


def _xml_text(data: etree._Element, code: str) -> str:
    text, kind = "".join(map(str, data.itertext())), data.get(f"{_SS}Type")
    if kind == "DateTime":
        moment = text.replace("T", " ").removesuffix(".000")
        if moment.startswith(("1899-12-31", "1900-01")) and "h" in code.lower():
            days = 0 if moment.startswith("1899") else int(moment[8:10])
            hours, minutes, seconds = map(float, moment[11:].split(":"))
            return formatter(code)(days + (hours + minutes / 60 + seconds / 3600) / 24)
        return moment.removeprefix("1899-12-31 ").removesuffix(" 00:00:00")
    if kind == "Boolean":
        return str(text == "1").lower()
    try:
        return formatter(code)(float(text)) if kind == "Number" and code else text
    except ValueError:
        return text


def html_sheet(page: Page) -> Sheet:
    """Excel shows a page's tables one below the other, on one sheet."""
    sheet = Sheet("")
    sheet.rows = _html_rows(sheet, page)
    return sheet


def _html_rows(sheet: Sheet, page: Page) -> Rows:
    number = 0
    for table in page.tree.tags("table"):
        if len(table.css("table")) > 1:
            continue  # It only lays out the tables inside it.
        covered: dict[int, int] = {}  # The last row that a cell from above takes, by column.
        for row in table.css("tr"):
            number, column, cells = number + 1, 0, []
            for cell in (node for node in row.iter() if node.tag in ("td", "th")):
                while covered.get(column, 0) >= number:
                    column += 1
                bottom, beyond = (
                    number + _span(cell, "rowspan") - 1,
                    column + _span(cell, "colspan"),
                )
                covered |= dict.fromkeys(range(column, min(beyond, MAX_WIDTH)), bottom)
                sheet.merge(number, column, bottom, beyond - 1)
                if (link := cell.css_first("a[href]")) and (href := link.attrs.get("href")):
                    sheet.link(number, column, page.resolve(href))
                cells.append((column, text_of(cell)))
                column = beyond
            yield number, spread(cells, "")
        number += 1


def _span(cell: LexborNode, attribute: str) -> int:
    stated = (cell.attrs.get(attribute) or "").strip()
    return max(int(stated), 1) if stated.isdecimal() and len(stated) < 7 else 1
