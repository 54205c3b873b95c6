"""The XML of a workbook around its cells. Elements stand in the order that ECMA-376 demands."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cache
from html import escape

SHEET = "xl/worksheets/sheet{}.xml"
SHEET_LINKS = "xl/worksheets/_rels/sheet{}.xml.rels"

_XML = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'
_SCHEMAS = "http://schemas.openxmlformats.org"
_RELATION = f"{_SCHEMAS}/officeDocument/2006/relationships"
_NAMESPACES = f'xmlns="{_SCHEMAS}/spreadsheetml/2006/main" xmlns:r="{_RELATION}"'
_CONTENT = "application/vnd.openxmlformats-officedocument.spreadsheetml"
_FIRST_CUSTOM_FORMAT = 164
# XML cannot hold these, so they are written as _x001B_, as is an underscore that would read so.
_UNWRITABLE = re.compile(r"[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


def escaped(text: str) -> str:
    text = escape(text, quote=False).replace("\r", "&#13;")
    return _UNWRITABLE.sub(lambda match: f"_x{ord(match[0]):04X}_", text)


@cache
def column_letters(position: int) -> str:
    before, last = divmod(position, 26)
    return (column_letters(before - 1) if before else "") + chr(ord("A") + last)


class Styles:
    """Gives out the attribute that sets a cell's style."""

    HEADER, LINK, WRAPPED = ' s="1"', ' s="2"', ' s="3"'

    def __init__(self) -> None:
        self._formats: dict[str, str] = {}

    def number(self, code: str) -> str:
        if code == "General":
            return ""
        return self._formats.setdefault(code, f' s="{len(self._formats) + 4}"')

    def xml(self) -> str:
        numbered = list(enumerate(self._formats, _FIRST_CUSTOM_FORMAT))
        formats = (f'<numFmt numFmtId="{n}" formatCode="{escape(code)}"/>' for n, code in numbered)
        face = '<name val="Calibri"/>'
        return (
            f"{_XML}<styleSheet {_NAMESPACES}>{_wrapped('numFmts', formats)}"
            f'<fonts><font><sz val="11"/>{face}</font><font><b/><sz val="11"/>{face}</font>'
            f'<font><u/><sz val="11"/><color rgb="FF0563C1"/>{face}</font></fonts>'
            '<fills><fill><patternFill patternType="none"/></fill>'
            '<fill><patternFill patternType="gray125"/></fill>'
            '<fill><patternFill patternType="solid"><fgColor rgb="FFE2EFDA"/></patternFill></fill>'
            "</fills><borders><border><left/><right/><top/><bottom/><diagonal/></border>"
            '<border><left/><right/><top/><bottom style="thin"/><diagonal/></border></borders>'
            '<cellStyleXfs><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>'
            f"<cellXfs>{_style()}{_style(font=1, fill=2, border=1)}{_style(font=2)}"
            f"{_style(wrap=1)}{''.join(_style(number) for number, _ in numbered)}</cellXfs>"
            '<cellStyles><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>'
            "</styleSheet>"
        )


def _style(number: int = 0, font: int = 0, fill: int = 0, border: int = 0, wrap: int = 0) -> str:
    return (
        f'<xf numFmtId="{number}" fontId="{font}" fillId="{fill}" borderId="{border}" xfId="0"'
        ' applyNumberFormat="1" applyFont="1" applyFill="1" applyBorder="1" applyAlignment="1">'
        f"""{'<alignment vertical="top" wrapText="1"/>' * wrap}</xf>"""
    )


def sheet_start(widths: Sequence[int], hidden: Collection[int]) -> str:
    """The header is frozen, and hidden columns are a group that one click opens."""
    folded = ' hidden="1" outlineLevel="1"'
    columns = (
        f'<col min="{n}" max="{n}" width="{width}" customWidth="1"{folded * (n - 1 in hidden)}/>'
        for n, width in enumerate(widths, 1)
    )
    return (
        f'{_XML}<worksheet {_NAMESPACES}><sheetViews><sheetView workbookViewId="0">'
        '<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/>'
        '</sheetView></sheetViews><sheetFormatPr defaultRowHeight="16"'
        f' outlineLevelCol="{int(bool(hidden))}"/>{_wrapped("cols", columns)}<sheetData>'
    )


def sheet_end(corner: tuple[str, int], linked_cells: Iterable[str]) -> str:
    links = (f'<hyperlink ref="{cell}" r:id="rId{n}"/>' for n, cell in enumerate(linked_cells, 1))
    return (
        f'</sheetData><autoFilter ref="A1:{corner[0]}{corner[1]}"/>'
        f"{_wrapped('hyperlinks', links)}</worksheet>"
    )


def sheet_links(urls: Iterable[str]) -> str:
    return _relationships((("hyperlink", url) for url in urls), ' TargetMode="External"')


def workbook(corners: Mapping[str, tuple[str, int]], styles: Styles) -> Iterator[tuple[str, str]]:
    """Yield the parts that tie the sheets together, given each one's name and far corner."""
    paths = [f"/{SHEET.format(n)}" for n in range(1, len(corners) + 1)]
    sheets = (
        f'<sheet name="{escape(name)}" sheetId="{n}" r:id="rId{n}"/>'
        for n, name in enumerate(corners, 1)
    )
    filters = (
        f'<definedName name="_xlnm._FilterDatabase" localSheetId="{n}" hidden="1">'
        f"'{escape(name)}'!$A$1:${column}${row}</definedName>"
        for n, (name, (column, row)) in enumerate(corners.items())
    )
    book = f"<bookViews><workbookView/></bookViews>{_wrapped('sheets', sheets)}"
    book += _wrapped("definedNames", filters)
    yield "xl/workbook.xml", f"{_XML}<workbook {_NAMESPACES}>{book}</workbook>"
    yield "xl/styles.xml", styles.xml()
    related = [*(("worksheet", path) for path in paths), ("styles", "/xl/styles.xml")]
    relative = ((kind, path.removeprefix("/xl/")) for kind, path in related)
    yield "xl/_rels/workbook.xml.rels", _relationships(relative)
    yield "_rels/.rels", _relationships([("officeDocument", "xl/workbook.xml")])
    types = "".join(
        f'<Override PartName="{path}" ContentType="{_CONTENT}.{kind}+xml"/>'
        for kind, path in [("sheet.main", "/xl/workbook.xml"), *related]
    )
    yield (
        "[Content_Types].xml",
        f'{_XML}<Types xmlns="{_SCHEMAS}/package/2006/content-types"><Default Extension="rels"'
        ' ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
        f'<Default Extension="xml" ContentType="application/xml"/>{types}</Types>',
    )


def _relationships(targets: Iterable[tuple[str, str]], mode: str = "") -> str:
    listed = "".join(
        f'<Relationship Id="rId{n}" Type="{_RELATION}/{kind}" Target="{escape(target)}"{mode}/>'
        for n, (kind, target) in enumerate(targets, 1)
    )
    start = f'<Relationships xmlns="{_SCHEMAS}/package/2006/relationships">'
    return f"{_XML}{start}{listed}</Relationships>"


def _wrapped(tag: str, children: Iterable[str]) -> str:
    """Excel takes an empty list for damage."""
    inner = "".join(children)
    return f"<{tag}>{inner}</{tag}>" if inner else ""
