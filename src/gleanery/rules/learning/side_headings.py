"""Telling a table with a record in each column from one that only names its rows."""

from __future__ import annotations

from collections import Counter

from selectolax.lexbor import LexborNode

from gleanery.pages.page import Page
from gleanery.pages.text import has_word, text_of
from gleanery.rules.cell_spans import cells_of
from gleanery.rules.learning.header_row import FIELD_NAME
from gleanery.rules.transposed import rows_of
from gleanery.values.patterns import kind

_LEAST_RECORDS, _LEAST_FIELDS, _MOST_FIELDS = 2, 2, 200
_LONGEST_HEADING = 40
_AGREEING = 0.75
"""The share of a row's values that must be of one kind, since a few may say "on request"."""
_SOME_NAMES, _MOSTLY_NAMES = 1 / 2, 2 / 3


def table_with_side_headings(page: Page) -> LexborNode | None:
    """Return the page's first table whose rows are fields and whose columns are records."""
    return next(filter(_has_side_headings, page.tree.tags("table")), None)


def _has_side_headings(table: LexborNode) -> bool:
    rows = rows_of(table)
    if not _LEAST_FIELDS <= len(rows) <= _MOST_FIELDS or len(table.css("table")) > 1:
        return False
    # A row of one cell is the title of a group of fields.
    grid = [cells for row in rows if len(cells := cells_of(row)) > 1]
    if len(grid) < _LEAST_FIELDS or {*map(len, grid)} != {len(grid[0])}:
        return False
    if len(grid[0]) <= _LEAST_RECORDS or any(c.tag == "th" for row in grid[1:] for c in row[1:]):
        return False
    side = [text_of(row[0]) for row in grid]
    if not all(side[1:]) or len(set(side)) < len(side) or max(map(len, side)) > _LONGEST_HEADING:
        return False
    names = sum(map(_is_field_name, side)) / len(side)
    if names < _SOME_NAMES and any(row[0].tag != "th" for row in grid[1:]):
        return False
    values = [[text for cell in row[1:] if has_word(text := text_of(cell))] for row in grid]
    # Field names along the top are headings, and further in they label a detail page's values.
    is_headed = sum(map(_is_field_name, values[0])) * 3 >= len(values[0])
    if is_headed or any(row[0].css_first("a[href]") for row in grid[1:]):
        return False
    kinds = [Counter(map(_broad_kind, row)) for row in values[1:] if row]
    if not kinds or any(max(each.values()) < _AGREEING * each.total() for each in kinds):
        return False
    differ = len({each.most_common(1)[0][0] for each in kinds}) > 1
    return differ or (names >= _MOSTLY_NAMES and grid[0][1].tag == "td")


def _is_field_name(text: str) -> bool:
    return text.endswith((":", "：")) or FIELD_NAME.search(text) is not None


def _broad_kind(text: str) -> str:
    return found if (found := kind(text)) in ("date", "price", "number") else "text"
