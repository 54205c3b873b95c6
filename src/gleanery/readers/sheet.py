"""A grid of cells, as every reader of tables gives it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple, TypeVar

from msgspec import Struct, field

Row = tuple[int, list[str]]
"""A line or row number, from 1, and the cells."""
Rows = Iterator[Row]
Batch = tuple[list[str], list[list[str]]]
"""Names, and rows with a cell for each."""

BATCH = 2000
"""Rows that are handed over, and stored, at once."""
MAX_WIDTH = 2000
"""More columns than a collection holds. Past it, empty columns take no room in a row."""

_T = TypeVar("_T")


class Merge(NamedTuple):
    """Rows count from 1 and columns from 0. Both ends are included."""

    top: int
    left: int
    bottom: int
    right: int


class Sheet(Struct):
    """What the fields say of a row is there by the time that the row is yielded."""

    name: str
    rows: Rows = field(default_factory=lambda: iter(()))
    hidden: bool = False
    is_grid: bool = True
    """Each cell has a place of its own, so that a long or short row is no sign of damage."""
    merges: dict[int, list[Merge]] = {}
    """By their top row."""
    links: dict[int, dict[int, str]] = {}
    """By row and column."""
    hidden_columns: list[range] = []
    hidden_rows: int = 0
    unsaved_formulas: int = 0

    def merge(self, top: int, left: int, bottom: int, right: int) -> None:
        if (top, left) != (bottom, right):
            self.merges.setdefault(top, []).append(Merge(top, left, bottom, right))

    def link(self, row: int, column: int, url: str | None) -> None:
        if url and not url.startswith("#"):
            self.links.setdefault(row, {})[column] = url


def spread(cells: Iterable[tuple[int, _T]], blank: _T) -> list[_T]:
    """Return a row, given the columns of its filled cells in order."""
    row: list[_T] = []
    for column, cell in cells:
        row += [blank] * (min(column, MAX_WIDTH) - len(row))
        row.append(cell)
    return row
