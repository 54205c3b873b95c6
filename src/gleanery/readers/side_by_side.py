"""Telling tables that stand side by side from one table with an empty column in it."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import groupby

from msgspec.structs import replace

from gleanery.readers.cells import NUMBER, column_forms, extent, filled, margin
from gleanery.readers.header_detection import HEAD, find_header
from gleanery.readers.sheet import Row, Rows, Sheet

# Fewer lines than this between two blank ones are titles, or too little to judge by.
_LEAST_LINES = 3
# A line of units and a total may lack a cell in the first column.
_MOST_UNKEYED = 2


def gutters(head: list[Row]) -> list[int]:
    """Return the empty columns of the first block of rows that have several filled on each side."""
    block = [cells for _, cells in _first_block(head) if filled(cells) > 1]
    used = sorted({at for cells in block for at, cell in enumerate(cells) if cell})
    return [at + 1 for at in used[1:-2] if at + 1 not in used]


def divides(gutter: int, rows: list[Row]) -> bool:
    """Whether a table with a header of its own stands on each side of an empty column."""
    block = _first_block(rows)
    left = _table([(line, cells[:gutter]) for line, cells in block])
    right = _table([(line, cells[gutter:]) for line, cells in block])
    if not (left and right):
        return False
    (left_at, left_names, left_rows), (right_at, right_names, right_rows) = left, right
    forms = [column_forms(cells for _, cells in body[:HEAD]) for body in (left_rows, right_rows)]
    key = margin(right_names)
    if right_names[key] == left_names[margin(left_names)] or left_at != right_at:
        return True
    # Columns that go on a table's rows are figures, or are filled in only here and there.
    keyed = [line for line, cells in right_rows if any(cells[key : key + 1])]
    if not (all(forms) and keyed) or len(keyed) < len(right_rows) - _MOST_UNKEYED:
        return False
    if keyed != [line for line, cells in block if cells and keyed[0] <= line <= keyed[-1]]:
        return False
    return forms[1].get(key) != NUMBER or abs(len(left_rows) - len(right_rows)) > 1


def sides(sheet: Sheet, rows: Iterable[Row], gutter: int) -> tuple[Sheet, Sheet]:
    """Return what is left and right of a column. The right is held until the left has been read."""
    left, right = (replace(sheet, merges={}, links={}) for _ in range(2))
    held: list[Row] = []

    def left_rows() -> Rows:
        for line, cells in rows:
            for merge in sheet.merges.get(line, ()):
                (right if merge.left > gutter else left).merge(*merge)
            for at, url in sheet.links.pop(line, {}).items():
                (right if at > gutter else left).link(line, at, url)
            # Cells keep their columns, and one gap is as good as many.
            if any(beyond := cells[gutter + 1 :]) or (held and held[-1][1]):
                held.append((line, [""] * (gutter + 1) + beyond if any(beyond) else []))
            yield line, cells[: gutter + any(cells[gutter : gutter + 1])]

    left.rows, right.rows = left_rows(), iter(held)
    return left, right


def _first_block(rows: list[Row]) -> list[Row]:
    """Return the rows down to the end of the first run that could be a table."""
    block: list[Row] = []
    for is_filled, group in groupby(rows, lambda row: bool(row[1])):
        block += (run := list(group))
        if is_filled and len(run) >= _LEAST_LINES:
            return block
    return block


def _table(side: list[Row]) -> tuple[int, list[str], list[Row]] | None:
    """Return one side's header, as its line and its names, and its records; if it has both."""
    rows = [(line, cells[: extent(cells)]) for line, cells in side if any(cells)]
    if len(rows) < 2:
        return None
    start, end, names = find_header(rows[:HEAD], Sheet(""))
    is_table = start < end < len(rows) and filled(names) > 1
    return (rows[end - 1][0], names, rows[end:]) if is_table else None
