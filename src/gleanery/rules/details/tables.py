"""The tables on a detail page that hold rows of their own, such as lots, winners or prices."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from gleanery.pages.blocks import LEVELS, Block, Layout
from gleanery.rules.cell_spans import span
from gleanery.rules.details.labels import as_label
from gleanery.strings import unique_name
from gleanery.values.patterns import has_digit

_Row = list[Block]
"""The cell in each column. One that spans several is there several times."""


class Table(NamedTuple):
    start: int
    end: int
    """Its lines, from the headings on."""
    rows: list[dict[str, str]]


def tables(layout: Layout) -> Iterator[Table]:
    """Yield each run of rows that has headings, along its top or down its side."""
    for table in layout.blocks:
        if table.tag != "table":
            continue
        rows = [row for part in table.children for row in part.children if row.end > row.start]
        grid = _spread([layout.cells_of(row) for row in rows])
        # A row of one cell is a caption or a note, and what follows it may be another table.
        for is_data, run in groupby(grid, lambda row: len(set(row)) > 1):
            if is_data:
                yield from _Reader(layout).read(list(run))


def _spread(rows: list[list[Block]]) -> list[_Row]:
    grid: list[_Row] = []
    left: dict[int, int] = {}
    for cells in rows:
        row: _Row = []
        above = grid[-1] if grid and cells else []
        hanging = {at: count - 1 for at, count in left.items() if count > 1 and at < len(above)}
        left = dict(hanging)
        for cell in (*cells, None):
            while len(row) in hanging:
                row.append(above[len(row)])
            if cell:
                width, height = span(cell.node, "colspan"), span(cell.node, "rowspan")
                if height > 1:
                    left |= dict.fromkeys(range(len(row), len(row) + width), height)
                row += [cell] * width
        grid.append(row)
    return grid


class _Reader:
    def __init__(self, layout: Layout) -> None:
        self._layout = layout

    def read(self, grid: list[_Row]) -> Iterator[Table]:
        """Rows of labels and their values may stand above or below the table proper."""
        at = 0
        while at < len(grid) - 1:
            top, end = grid[at], at + 1
            second = grid[end] if self._has_second_tier(top, grid[end]) else None
            first = end = end + bool(second)
            while end < len(grid) and self._continues(second or top, grid[end]):
                end += 1
            if not second and top[0] is grid[first][0]:  # A heading at the side of its labels.
                at = end
            elif end > first and self._heads(top, grid[first:end]):
                yield self._table(grid[at:end], self._headings(top, second), grid[first:end])
                at = end
            elif end > first and self._heads_its_rows(grid[at:end]):
                while end < len(grid) and len(grid[end]) == len(top):
                    end += 1
                yield self._turned(grid[at:end])
                at = end
            else:
                at = first if _is_all(top, "th") else max(first, end - 1)

    def _text(self, cell: Block) -> str:
        return self._layout.text_of(cell)

    def _is_label(self, cell: Block) -> bool:
        return bool(as_label(self._text(cell)))

    def _is_bold(self, cell: Block) -> bool:
        lines = self._layout.lines[cell.start : cell.end]
        return bool(lines) and all(line.styles[0].level <= LEVELS["b"] for line in lines)

    def _has_second_tier(self, top: _Row, below: _Row) -> bool:
        is_split = len(top) == len(below) and len(set(below)) > len(set(top))
        is_tier = is_split and (top[0] is below[0] or _is_all(top + below, "th"))
        return is_tier and all(map(self._is_label, below))

    def _continues(self, top: _Row, row: _Row) -> bool:
        cells, wanted = len(set(row)), len(set(top))
        is_total = len(row) == len(top) and cells < wanted and row[0] is row[1] and top[0] != top[1]
        return (cells == wanted or is_total) and not _is_all(row, "th")

    def _heads(self, top: _Row, body: list[_Row]) -> bool:
        """Tell a row of headings from one that reads label, value, label, value."""
        cells = list(dict.fromkeys(top))
        if _is_all(cells, "th"):
            return True
        texts = [self._text(cell) for cell in cells]
        if not all(map(as_label, filter(None, texts))) or not all(texts[1:]):
            return False
        if any(text.endswith((":", "：")) for text in texts) or any(c.tag == "th" for c in cells):
            return False
        bold = list(map(self._is_bold, cells))
        if any(bold) and not all(self._is_bold(cell) for row in body for cell in row):
            return all(bold)
        rows = [list(dict.fromkeys(row)) for row in body]
        if len(cells) % 2:
            return True
        if not all(self._is_label(c) or not self._text(c) for row in rows for c in row[::2]):
            # One odd label does not unmake a form: the whole of a column has to be values.
            columns = zip(*(row[::2] for row in rows), strict=False)
            return any(2 * sum(map(self._is_label, column)) < len(column) for column in columns)
        return False

    def _heads_its_rows(self, grid: list[_Row]) -> bool:
        """Tell whether each column is one thing, as when bidders stand side by side."""
        first, *others = cells = list(dict.fromkeys(grid[0]))
        return (
            len(cells) > 2
            and all(self._is_label(row[0]) for row in grid)
            and not any(cell.tag == "th" or not self._text(cell) for cell in others)
            and not any(self._is_label(cell) for cell in others[1::2])
            and not has_digit(self._text(first))
        )

    def _headings(self, top: _Row, second: _Row | None) -> list[str]:
        tiers = zip(top, second or top, strict=True)
        return [" ".join(map(self._name, dict.fromkeys(cells))) for cells in tiers]

    def _name(self, cell: Block) -> str:
        return as_label(text := self._text(cell)) or text

    def _table(self, grid: list[_Row], headings: list[str], body: list[_Row]) -> Table:
        places = {cells: at for at, cells in enumerate(zip(*grid[: -len(body)], strict=True))}
        starts = [at for at in range(len(headings)) if not at or at - 1 in places.values()]
        names = _distinct([headings[at] for at in starts])
        rows = [
            dict(zip(names, map(self._text, self._under(starts, row)), strict=False))
            for row in body
        ]
        return Table(*_extent(grid), rows)

    @staticmethod
    def _under(starts: list[int], row: _Row) -> _Row:
        cells = list(dict.fromkeys(row))
        return cells if len(cells) == len(starts) else [row[at] for at in starts if at < len(row)]

    def _turned(self, grid: list[_Row]) -> Table:
        starts = [at for at in range(1, len(grid[0])) if grid[0][at] is not grid[0][at - 1]]
        names = _distinct(
            [" ".join(map(self._name, dict.fromkeys(row[: starts[0]]))) for row in grid]
        )
        columns = ([row[min(at, len(row) - 1)] for row in grid] for at in starts)
        rows = [dict(zip(names, map(self._text, column), strict=True)) for column in columns]
        return Table(*_extent(grid), rows)


def _is_all(cells: Sequence[Block], tag: str) -> bool:
    return all(cell.tag == tag for cell in cells)


def _extent(grid: list[_Row]) -> tuple[int, int]:
    return min(cell.start for cell in grid[0]), max(cell.end for cell in grid[-1])


def _distinct(headings: list[str]) -> list[str]:
    """Names that start with an underscore are kept for bookkeeping."""
    names: list[str] = []
    for heading in headings:
        names.append(unique_name(heading.lstrip("_") or "column", names.__contains__))
    return names
