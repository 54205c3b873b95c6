"""Finding a table's row of headings, even when it is made of ordinary cells."""

from __future__ import annotations

import re

from gleanery.pages.text import text_of
from gleanery.rules.learning.outline import Element, Outline
from gleanery.values.patterns import has_digit

_HEADING_CLASS = re.compile(r"head|title|\bth\b|\bhd\b|\btit\b|caption", re.IGNORECASE)
FIELD_NAME = re.compile(
    r"(?:名称|名稱|标题|標題|主题|日期|时间|時間|类型|类别|序号|编号|代码|价格|运费|金额|数量|重量|地区|地点|城市|状态"
    r"|单位|作者|电话|姓名|年龄|操作|备注|出发地|始发地|目的地|货物|车型|公司|联系人|尺寸|颜色|品牌|型号|规格|地址"
    r"|\b(?:name|title|subject|topic|date|time|type|category|no|number|id|price|amount|quantity|qty"
    r"|weight|city|country|location|status|author|phone|email|age|description|origin|destination"
    r"|from|to|cargo|company|product|item|size|width|height|length|colou?r|brand|model|job|role|address))\W*$",
    re.IGNORECASE,
)
_TRAIL = re.compile(r"[>»›] ?\w.*[>»›] ?\w")
"""The way from the home page to this one, which may stand right above the list."""
_LONGEST_HEADING = 90
_ROWS_ABOVE = 4
_MOST_ROWS = 0.8
"""A cell contrasts with its column if this share of the rows have the number or link it lacks."""


def cells(row: Element) -> tuple[Element, ...]:
    """Return the columns of a row, which need not be a table's."""
    while len(row.children) == 1 and row.tag != "tr":
        row = row.children[0]
    return row.children


def is_heading_row(row: Element, rest: list[Element], outline: Outline) -> bool:
    """Tell whether a row names the columns of the rows under it."""
    filled = {at: cell for at, cell in enumerate(cells(row)) if cell.size}
    if row.parent and row.parent.tag == "thead":
        return bool(filled)
    if filled and all(cell.tag == "th" for cell in filled.values()):
        return True
    if len(filled) < 2 or any(cell.size > _LONGEST_HEADING for cell in filled.values()):
        return False
    texts = {at: outline.text(cell) for at, cell in filled.items()}
    if sum(map(has_digit, texts.values())) * 4 > len(texts) or _TRAIL.search(outline.text(row)):
        return False
    below = [cells(other) for other in rest[:12]]
    contrasts = 0
    for at, cell in filled.items():
        column = [other[at] for other in below if at < len(other)]
        numbers = sum(has_digit(outline.text(other)) for other in column) * (
            not has_digit(texts[at])
        )
        links = sum(other.links > 0 for other in column) * (not cell.links)
        contrasts += max(numbers, links) >= _MOST_ROWS * len(below)
    known = sum(FIELD_NAME.search(text) is not None for text in texts.values())
    is_marked = _is_marked(row, outline) and not any(_is_marked(r, outline) for r in rest[:3])
    evidence = min(contrasts, 2) + is_marked + (known > 0) + (known * 2 > len(filled))
    if row.tag == "tr":
        return evidence >= 2
    # Outside tables, a section's title with its "more" link looks much the same.
    return evidence >= 3 and (len(filled) > 2 or known == 2) and (is_marked or known > 1)


def _is_marked(row: Element, outline: Outline) -> bool:
    if _HEADING_CLASS.search(" ".join(row.classes)):
        return True
    holders = outline.holders[row.start : row.end]
    return all(holder.tag in ("b", "strong", "th") for holder in holders)


def heading_rows(records: list[Element], outline: Outline) -> list[Element]:
    """Return the rows of headings above a list's records, top first."""
    first = records[0]
    width = len(cells(first))
    found: list[Element] = []
    for row in _rows_above(first, outline):
        fits = len(cells(row)) == width or (row.tag == "tr" and row.parent is first.parent)
        fits |= row.tag == "tr" and row.parent is not None and row.parent.tag == "thead"
        # A lone cell above wider rows is the table's title.
        fits &= len(cells(row)) > 1 or (row.tag == "tr" and (width == 1 or _is_subheading(row)))
        if fits and (width > 1 or first.tag == "tr") and is_heading_row(row, records, outline):
            found.insert(0, row)
        elif found:
            break
        if found and first.tag != "tr":
            break
    if found and all(cell.tag == "th" for cell in found[0].children):
        # Under true headings, a row of ordinary cells with a link is a pinned record.
        return [
            row
            for row in found
            if not row.links or row.children[0].tag == "th" or row.is_in("thead")
        ]
    return found


def _is_subheading(row: Element) -> bool:
    """Tell whether a row's other columns are taken by headings that reach down from above."""
    rows = row.parent.children if row.parent else ()
    return any(
        "rowspan" in cell.attributes for above in rows[: rows.index(row)] for cell in above.children
    )


def _rows_above(first: Element, outline: Outline) -> list[Element]:
    """Return the few rows before the first record, nearest first, in its table or one above."""
    rows: list[Element] = []
    around = set(first.ancestors())
    at = first.start - 1
    while at >= 0 and len(rows) < _ROWS_ABOVE:
        chain = [outline.holders[at], *outline.holders[at].ancestors()]
        outside = [element for element in chain if element not in around]
        table_rows = [element for element in outside if element.tag == "tr"]
        if not outside:
            break
        rows.append(table_rows[0] if table_rows else outside[-1])
        at = rows[-1].start - 1
    return rows


def headings(rows: list[Element]) -> list[tuple[str, str]]:
    """Return each column's own heading, and its name with any headings that span it."""
    found = []
    for at in range(max((len(cells(row)) for row in rows), default=0)):
        texts = [text_of(cells(row)[at].node) for row in rows if at < len(cells(row))]
        parts = list(dict.fromkeys(filter(None, texts)))
        if any(len(cells(row)[at].node.css("button")) > 1 for row in rows if at < len(cells(row))):
            parts = []  # A toolbar.
        found.append((parts[-1] if parts else "", " ".join(parts).strip("▲▼↑↓⇅:： ")))
    return found
