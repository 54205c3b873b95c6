"""Setting aside the adverts, pagers and heading rows that stand among records."""

from __future__ import annotations

import re
from collections import Counter

from gleanery.rules.cell_spans import cells_of, is_full_width
from gleanery.rules.learning.header_row import is_heading_row
from gleanery.rules.learning.landmarks import is_pager
from gleanery.rules.learning.outline import Element, Outline

ADVERT = re.compile(
    r"(?:^|[-_ ])(?:ads?|adv|advert\w*|adsbygoogle|sponsor(?:ed)?|guanggao)(?:$|[-_ ])",
    re.IGNORECASE,
)


def only_records(
    records: list[list[Element]], outline: Outline
) -> tuple[list[list[Element]], list[Element]]:
    """Return the real records, and the rows of headings that were among them."""
    written = {parts[0].classes for parts in records}
    adverts = {classes for classes in written if ADVERT.search(" ".join(classes))}
    non_records = {parts[0] for parts in records if parts[0].classes in adverts}
    if len(non_records) * 2 >= len(records):
        non_records = set()  # On a board of small ads, the adverts are the records.
    heads = [parts[0] for parts in records]
    non_records.update(
        end for end in (*heads[:2], *heads[-2:]) if end.links and is_pager([end], outline)
    )
    if heads[0].tag == "tr" and max(map(len, records)) == 1:
        non_records.update(_full_width_rows(heads))
    titles = _heading_rows([head for head in heads if head not in non_records], outline)
    non_records.update(titles)
    return [parts for parts in records if parts[0] not in non_records], titles


def _full_width_rows(rows: list[Element]) -> list[Element]:
    """Return the rows whose few wide cells hold a month's name, a note or an advert."""
    width = Counter(len(row.children) for row in rows).most_common(1)[0][0]
    narrow = [row for row in rows if len(row.children) < width]
    if not narrow or any("rowspan" in cell.attributes for row in rows for cell in row.children):
        return []
    are_linked = sum(row.links > 0 for row in rows if len(row.children) >= width) * 2 > len(rows)
    return [
        row
        for row in narrow
        if (are_linked and not row.links)
        or (len(row.children) * 2 <= width and any("colspan" in c.attributes for c in row.children))
        or is_full_width(cells_of(row.node))
    ]


def _heading_rows(heads: list[Element], outline: Outline) -> list[Element]:
    """Return the headings at the top of a list, and wherever they are repeated."""
    titles: dict[int, set[str]] = {}
    for at, head in enumerate(heads[:3]):
        rest = heads[at + 1 : at + 13]
        if not rest or not is_heading_row(head, rest, outline):
            break
        titles.setdefault(head.size, set()).add(outline.text(head))
    return [
        head for head in heads if head.size in titles and outline.text(head) in titles[head.size]
    ]
