"""Tables: cells that span rows or columns."""

from __future__ import annotations

from selectolax.lexbor import LexborHTMLParser, LexborNode

from gleanery.errors import LimitError

SPANNING = 'td[rowspan], th[rowspan], td[colspan]:not([colspan="1"]), th[colspan]'
_WIDEST = 200
_MOST_COPIED = 20_000_000
"""Characters of markup that spanning cells may be multiplied to, in one table."""


def cells_of(row: LexborNode) -> list[LexborNode]:
    return [cell for cell in row.iter() if cell.tag in ("td", "th")]


def span(cell: LexborNode, attribute: str) -> int:
    """Return how many rows or columns a cell covers."""
    text = (cell.attrs.get(attribute) or "").strip().rstrip("%")
    count = int(text) if text.isdecimal() and len(text) < 6 else 1
    if attribute == "colspan":
        return min(count, _WIDEST) or 1
    return count or 65534  # In HTML, rowspan=0 reaches the end of the section.


def spread(section: LexborNode) -> set[int]:
    """Copy each spanning cell into the places that it covers, so that positions mean columns.

    This changes the tree. Returns the `mem_id`s of the rows that are one wide cell,
    such as a month's heading, an advert or a pager.
    """
    full_width: set[int] = set()
    hanging: dict[int, tuple[LexborNode, int]] = {}
    copied = 0
    for row in [row for row in section.iter() if row.tag == "tr"]:
        cells = cells_of(row)
        if not hanging and is_full_width(cells):
            full_width.add(row.mem_id)
            continue
        placed, hanging = _place(cells, hanging)
        waiting = iter(cells)
        upcoming = next(waiting, None)
        for cell in placed:
            if cell is upcoming:
                upcoming = next(waiting, None)
                continue
            if (copied := copied + len(cell.html or "") + 20) > _MOST_COPIED:
                raise LimitError("rules.spans_too_large", limit=_MOST_COPIED)
            if upcoming is None:
                row.insert_child(cell)
            else:
                upcoming.insert_before(cell)
    return full_width


def is_full_width(cells: list[LexborNode]) -> bool:
    filled = [cell for cell in cells if len(cells) == 1 or cell.text(strip=True)]
    return len(filled) == 1 and span(filled[0], "colspan") >= max(2, len(cells))


def _place(
    cells: list[LexborNode], hanging: dict[int, tuple[LexborNode, int]]
) -> tuple[list[LexborNode], dict[int, tuple[LexborNode, int]]]:
    """Return the cell in each column of a row, and the cells that hang on into the next row."""
    placed: list[LexborNode] = []
    below = {at: (cell, rows - 1) for at, (cell, rows) in hanging.items() if rows > 1}
    for cell in cells:
        while len(placed) in hanging:
            placed.append(hanging[len(placed)][0])
        rows = span(cell, "rowspan")
        for _ in range(span(cell, "colspan")):
            if rows > 1:
                below[len(placed)] = (cell, rows - 1)
            placed.append(cell)
    # A short row may end before a column that a cell hangs down in.
    for at in range(len(placed), max(hanging, default=-1) + 1):
        placed.append(hanging[at][0] if at in hanging else _empty_cell())
    return placed, below


def _empty_cell() -> LexborNode:
    return LexborHTMLParser("<table><td>").css("td")[0]
