"""Tables whose headings run down the side, with a record in each column.

They are read from a copy of the page in which their rows and columns are swapped, so that
selectors, headings and repairs work as they do for any table.
"""

from __future__ import annotations

from itertools import zip_longest

from selectolax.lexbor import LexborHTMLParser, LexborNode

from gleanery.pages.page import Page
from gleanery.rules.cell_spans import cells_of, spread
from gleanery.rules.region import select

TRANSPOSED = "[transposed]"
"""In a rule's `records`, this follows the selector of a table that is read by columns."""


def rows_of(table: LexborNode) -> list[LexborNode]:
    return [row for section in table.iter() for row in section.iter() if row.tag == "tr"]


def with_transposed(page: Page, tables: str) -> Page:
    """Return a copy of the page, with the tables that a selector matches transposed."""
    copy = page.with_text(page.text)
    matches = select(copy.tree.root, tables) if copy.tree.root else []
    # Innermost first, since transposing a table copies what is in it.
    for table in reversed([match for match in matches if match.tag == "table"]):
        sections = [each for each in table.iter() if each.tag in ("thead", "tbody", "tfoot")]
        titles = {row for section in sections for row in spread(section)}
        grid = [cells_of(row) for row in rows_of(table) if row.mem_id not in titles]
        head, *body = [*zip_longest(*grid)] or [()]
        rows = "".join(_row(cells, "td") for cells in body)
        turned = LexborHTMLParser(f"<table><thead>{_row(head, 'th')}<tbody>{rows}</table>")
        for section in sections:
            section.remove()
        for section in turned.css("body > table > *"):
            table.insert_child(section)
        table.attrs[TRANSPOSED.strip("[]")] = ""
    return copy


def _row(cells: tuple[LexborNode | None, ...], tag: str) -> str:
    return "<tr>" + "".join(f"<{tag}>{cell.inner_html if cell else ''}</{tag}>" for cell in cells)
